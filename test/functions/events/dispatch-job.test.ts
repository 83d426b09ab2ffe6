import { DescribeTasksCommand, ECSClient, RunTaskCommand, ServerException } from '@aws-sdk/client-ecs';
import { mockClient } from 'aws-sdk-client-mock';
import { beforeEach, describe, expect, onTestFinished, test, vi } from 'vitest';
import { ecsLauncher } from '#functions/integrations/ecs-launcher.ts';
import { invokeWorker } from '#lib/local/lambda.ts';
import { workers } from '#shared/contracts/workers.ts';
import { useAssay } from '#test/support/assay.ts';
import { smallRepository } from '#test/support/samples.ts';
import { runnerOf } from '#test/support/scripted-runner.ts';

// The queue, the dispatcher and the ECS launcher together, with the faults of ECS that moto can't make.
const ecs = mockClient(ECSClient);
const assay = useAssay({
  automaticChecks: ['cloc'],
  intercept: (host) => ({
    ...host,
    launcher: ecsLauncher(
      { region: 'us-east-1', credentials: { accessKeyId: 'x', secretAccessKey: 'x' } },
      {
        ASSAY_API_URL: 'https://api.example.com',
        ASSAY_RUNNER_CLUSTER: 'cluster',
        ASSAY_RUNNER_FAMILY: 'family',
        ASSAY_RUNNER_SUBNETS: 'subnet-1',
        ASSAY_RUNNER_SECURITY_GROUP: 'sg-1',
      },
    ),
  }),
});

const STARTED = { tasks: [{ taskArn: 'task-1' }], failures: [] };
const NO_CAPACITY = { tasks: [], failures: [{ reason: 'Capacity is unavailable' }] };
const outage = () => new ServerException({ message: 'Service unavailable', $metadata: {} });

beforeEach(() => {
  ecs.reset();
  ecs.on(DescribeTasksCommand).resolves({ tasks: [{ lastStatus: 'RUNNING' }] });
});

/** Every launch that ECS was asked for, as its runner would see it. */
const launches = () =>
  ecs.commandCalls(RunTaskCommand).map(({ args: [{ input }] }) => {
    const [{ environment }] = input.overrides.containerOverrides;
    const env = Object.fromEntries(environment.map(({ name, value }) => [name, value]));
    const runner = runnerOf(assay, { jid: env.ASSAY_JOB_ID, token: env.ASSAY_JOB_TOKEN });
    return { ...runner, startedBy: input.startedBy };
  });

const report = ({ startedBy }, lastStatus, more) =>
  invokeWorker(assay.host, workers.trackRunner, { detail: { startedBy, lastStatus, ...more } });

/** Queues one check, and resolves once the dispatcher is done with it. */
async function queued() {
  const { pid } = await assay.createProject();
  await assay.upload(pid, smallRepository());
  const [{ tid, jid }] = await assay.auditor.get(`/api/task/project/${pid}`);
  const read = (id) => () => assay.auditor.get(`/api/task/${id}`);
  return { tid, task: read(tid), job: read(jid) };
}

describe('RunTask', () => {
  test('is tried again after an error and after `failures`, and only the last launch counts', async () => {
    ecs.on(RunTaskCommand).rejectsOnce(outage()).resolvesOnce(NO_CAPACITY).resolves(STARTED);
    const { tid, task, job } = await queued();
    const [lost, , last, ...more] = launches();
    expect(more).toEqual([]);
    expect((await job()).status).toBe('PROVISIONING');

    // ECS may have started a runner although the call failed.
    expect((await lost.http.send('GET', `${lost.base}/inputs`)).status).toBe(401);
    await report(lost, 'STOPPED', { containers: [{ exitCode: 1 }] });
    await last.finish(tid, { findings: [] });
    expect((await task()).status).toBe('STOPPED');
  });

  test('that failed does not count among the three runners that a job may lose', async () => {
    ecs.on(RunTaskCommand).resolvesOnce(NO_CAPACITY).resolvesOnce(NO_CAPACITY).resolves(STARTED);
    const { task } = await queued();
    ecs.on(DescribeTasksCommand).resolves({ tasks: [] });
    onTestFinished(() => void vi.useRealTimers());
    const statuses = [];
    for (let lost = 0; lost < 3; lost++) {
      vi.useFakeTimers({ toFake: ['Date'], now: Date.now() + 60_000 });
      await invokeWorker(assay.host, workers.watchJobs, {});
      await assay.idle();
      statuses.push((await task()).status);
    }
    expect(statuses).toEqual(['QUEUED', 'QUEUED', 'FAILED']);
    expect((await task()).error).toBe('The runner was lost 3 times');
  });

  test('that never succeeds fails the job and its task with the cause', async () => {
    ecs.on(RunTaskCommand).rejectsOnce(outage()).resolves(NO_CAPACITY);
    const { task, job } = await queued();
    const error = 'The runner could not be started: ECS did not start the runner: Capacity is unavailable';
    expect([await job(), await task()]).toMatchObject(Array(2).fill({ status: 'FAILED', error }));
    expect(launches()).toHaveLength(4);
  });
});

describe('state events', () => {
  test('that repeat or come out of order never move a job back', async () => {
    ecs.on(RunTaskCommand).resolves(STARTED);
    const { tid, task, job } = await queued();
    const [runner] = launches();
    await runner.status(tid, 'RUNNING');
    for (const state of ['RUNNING', 'PENDING', 'DEPROVISIONING', 'PROVISIONING']) await report(runner, state);
    expect((await task()).status).toBe('RUNNING');

    await runner.finish(tid, { findings: [] });
    await report(runner, 'STOPPED');
    const ended = [await job(), await task()];
    expect(ended).toMatchObject([{ status: 'STOPPED' }, { status: 'STOPPED' }]);
    for (const state of ['RUNNING', 'STOPPED', 'PENDING']) await report(runner, state);
    expect([await job(), await task()]).toEqual(ended);
  });

  test("that overtake RunTask's own answer still end the job", async () => {
    ecs.on(RunTaskCommand).callsFake(async (input) => {
      await report(input, 'STOPPED', { stoppedReason: 'CannotPullContainerError' });
      return STARTED;
    });
    const { task, job } = await queued();
    const failed = { status: 'FAILED', error: expect.stringContaining('CannotPullContainerError') };
    expect([await job(), await task()]).toMatchObject([failed, failed]);
  });
});
