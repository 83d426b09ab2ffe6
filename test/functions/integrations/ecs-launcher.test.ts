import {
  ConflictException,
  DescribeTasksCommand,
  ECSClient,
  InvalidParameterException,
  RunTaskCommand,
  StopTaskCommand,
} from '@aws-sdk/client-ecs';
import { mockClient } from 'aws-sdk-client-mock';
import { beforeEach, describe, expect, it } from 'vitest';
import { ecsLauncher } from '#functions/integrations/ecs-launcher.ts';

// The faults that moto can't make. A launch on moto is in test/lib/stacks.
const ecs = mockClient(ECSClient);
const launcher = ecsLauncher(
  {
    endpoint: 'http://127.0.0.1:9',
    region: 'us-east-1',
    credentials: { accessKeyId: 'x', secretAccessKey: 'x' },
  },
  {
    ASSAY_API_URL: 'https://api.example.com',
    ASSAY_RUNNER_CLUSTER: 'cluster',
    ASSAY_RUNNER_FAMILY: 'family',
    ASSAY_RUNNER_SUBNETS: 'subnet-1,subnet-2',
    ASSAY_RUNNER_SECURITY_GROUP: 'sg-1',
  },
);
const launch = { launchId: 'job-1/1', jid: 'job-1', token: 'secret' };
const fault = (message) => ({ message, $metadata: {} });
const launched = () => ecs.commandCalls(RunTaskCommand).map(({ args }) => args[0].input);

beforeEach(() => {
  ecs.reset();
});

describe('launch', () => {
  it('starts the task in the runner network, and names the launch in startedBy', async () => {
    ecs.on(RunTaskCommand).resolves({ tasks: [{ taskArn: 'task-1' }], failures: [] });

    expect(await launcher.launch(launch)).toBe('task-1');
    expect(launched()[0]).toMatchObject({
      cluster: 'cluster',
      taskDefinition: 'family',
      startedBy: 'job-1/1',
      networkConfiguration: {
        awsvpcConfiguration: {
          subnets: ['subnet-1', 'subnet-2'],
          securityGroups: ['sg-1'],
          assignPublicIp: 'ENABLED',
        },
      },
    });
  });

  it('repeats the client token for the same launch only, and keeps it within 64 characters', async () => {
    ecs.on(RunTaskCommand).resolves({ tasks: [{ taskArn: 'task-1' }] });
    for (const attempt of [1, 1, 2])
      await launcher.launch({ ...launch, launchId: `${'j'.repeat(100)}/${attempt}` });

    const [first, repeat, next] = launched().map(({ clientToken }) => clientToken);
    expect(first).toMatch(/^\w{1,64}$/);
    expect(repeat).toBe(first);
    expect(next).not.toBe(first);
  });

  it('gives the task already started when a repeat has other parameters', async () => {
    ecs.on(RunTaskCommand).rejects(new ConflictException({ ...fault('In use'), resourceIds: ['task-1'] }));
    expect(await launcher.launch(launch)).toBe('task-1');
  });

  it('throws the cause of a failure that comes inside HTTP 200', async () => {
    ecs
      .on(RunTaskCommand)
      .resolves({ tasks: [], failures: [{ reason: 'Capacity is unavailable', detail: 'zone a' }] });
    await expect(launcher.launch(launch)).rejects.toThrow('Capacity is unavailable: zone a');
  });
});

describe('isAlive', () => {
  it.each([
    ['PROVISIONING', true],
    ['RUNNING', true],
    ['STOPPING', true],
    ['STOPPED', false],
    ['DELETED', false],
  ])('takes %s for %s', async (lastStatus, alive) => {
    ecs.on(DescribeTasksCommand).resolves({ tasks: [{ lastStatus }] });
    expect(await launcher.isAlive('task-1')).toBe(alive);
  });

  it('is false for a task that ECS has forgotten', async () => {
    ecs.on(DescribeTasksCommand).resolves({ tasks: [], failures: [{ reason: 'MISSING' }] });
    expect(await launcher.isAlive('task-1')).toBe(false);
  });

  it('does not take another failure for the end of the task', async () => {
    ecs.on(DescribeTasksCommand).resolves({ tasks: [], failures: [{ reason: 'INTERNAL' }] });
    await expect(launcher.isAlive('task-1')).rejects.toThrow('INTERNAL');
  });
});

describe('stop', () => {
  it('shortens the reason to what ECS takes', async () => {
    ecs.on(StopTaskCommand).resolves({});
    await launcher.stop('task-1', 'x'.repeat(300));
    expect(ecs.call(0).args[0].input).toEqual({
      cluster: 'cluster',
      task: 'task-1',
      reason: 'x'.repeat(255),
    });
  });

  it('accepts that the task is gone, and no other fault', async () => {
    ecs
      .on(StopTaskCommand)
      .rejectsOnce(new InvalidParameterException(fault('The referenced task was not found.')))
      .rejects(new InvalidParameterException(fault('Invalid identifier')));

    await expect(launcher.stop('task-1', 'Too slow')).resolves.toBeUndefined();
    await expect(launcher.stop('task-1', 'Too slow')).rejects.toThrow('Invalid identifier');
  });
});
