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
const REFUSED = { tasks: [], failures: [{ reason: 'AGENT' }] };
const OVER_QUOTA = {
  tasks: [],
  failures: [{ reason: 'You’ve reached the limit on the number of vCPUs you can run concurrently' }],
};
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
    return { ...runner, startedBy: input.startedBy, token: env.ASSAY_JOB_TOKEN };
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
    ecs.on(RunTaskCommand).rejectsOnce(outage()).resolvesOnce(REFUSED).resolves(STARTED);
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
    ecs.on(RunTaskCommand).resolvesOnce(REFUSED).resolvesOnce(REFUSED).resolves(STARTED);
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
    ecs.on(RunTaskCommand).rejectsOnce(outage()).resolves(REFUSED);
    const { task, job } = await queued();
    const error = 'The runner could not be started: ECS did not start the runner: AGENT';
    expect([await job(), await task()]).toMatchObject(Array(2).fill({ status: 'FAILED', error }));
    expect(launches()).toHaveLength(4);
  });
});

describe('a job for which there is no room', () => {
  async function watchAfter(minutes) {
    vi.useFakeTimers({ toFake: ['Date'], now: Date.now() + minutes * 60_000 });
    onTestFinished(() => void vi.useRealTimers());
    await invokeWorker(assay.host, workers.watchJobs, {});
    await assay.idle();
  }

  test('waits, and starts once another has ended', async () => {
    ecs.on(RunTaskCommand).resolves(OVER_QUOTA);
    const { tid, task, job } = await queued();
    for (let tick = 0; tick < 8; tick++) await watchAfter(10);
    expect((await job()).status).toBe('QUEUED');

    ecs.on(RunTaskCommand).resolves(STARTED);
    await watchAfter(1);
    await launches().at(-1).finish(tid, { findings: [] });
    expect((await task()).status).toBe('STOPPED');
  });

  test('fails after a day, with the cause', async () => {
    ecs.on(RunTaskCommand).resolves(OVER_QUOTA);
    const { task } = await queued();
    await watchAfter(25 * 60);
    vi.useRealTimers();
    expect((await task()).error).toMatch(/no room for 24 hours.*number of vCPUs/);
  });
});

test("the token in a task's description opens nothing, and is exchanged only once", async () => {
  ecs.on(RunTaskCommand).resolves(STARTED);
  await queued();
  const { base, token } = launches().at(-1);
  const own = 'a'.repeat(40);
  const start = async (token, next) =>
    (await assay.with(token).send('POST', `${base}/start`, { token: next })).status;
  const read = async (token) => (await assay.with(token).send('GET', `${base}/inputs`)).status;

  expect(await read(token)).toBe(401);
  // The second stands for a retry after a lost reply.
  for (const _ of [1, 2]) expect(await start(token, own)).toBeLessThan(300);
  expect(await start(token, 'b'.repeat(40))).toBe(401);
  expect([await read(own), await read(token), await read('b'.repeat(40))]).toEqual([200, 401, 401]);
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
