import { createHash } from 'node:crypto';
import {
  ConflictException,
  DescribeTasksCommand,
  ECSClient,
  type ECSClientConfig,
  type Failure,
  InvalidParameterException,
  RunTaskCommand,
  StopTaskCommand,
} from '@aws-sdk/client-ecs';
import { LauncherEnvironment, RUNNER_CONTAINER } from '#shared/contracts/environment.ts';
import type { RunnerEnvironment } from '#shared/contracts/runner.ts';
import { messageOf } from '#shared/domain/common/refusal.ts';
import { type Launch, type Launcher, NoRoom } from './launcher.ts';

const MAX_STOP_REASON = 255;

/** ECS has no code for these, and says them in `failures` or in an exception. */
const NO_ROOM = /limit on the number of (vCPUs|tasks)|capacity is unavailable/i;

const causeOf = (failures: Failure[]) =>
  failures.map(({ reason, detail }) => [reason, detail].filter(Boolean).join(': ')).join('; ') ||
  'no reason given';

function runTask({ launchId, jid, token }: Launch, settings: LauncherEnvironment) {
  const environment: RunnerEnvironment = {
    ASSAY_API_URL: settings.ASSAY_API_URL,
    ASSAY_JOB_ID: jid,
    ASSAY_JOB_TOKEN: token,
  };
  return new RunTaskCommand({
    cluster: settings.ASSAY_RUNNER_CLUSTER,
    taskDefinition: settings.ASSAY_RUNNER_FAMILY,
    launchType: 'FARGATE',
    startedBy: launchId,
    // Hashed, since ECS takes 64 characters at most.
    clientToken: createHash('sha256').update(launchId).digest('hex'),
    networkConfiguration: {
      awsvpcConfiguration: {
        subnets: settings.ASSAY_RUNNER_SUBNETS.split(','),
        securityGroups: [settings.ASSAY_RUNNER_SECURITY_GROUP],
        // The only way out of a VPC without a NAT gateway. The security group lets nothing in.
        assignPublicIp: 'ENABLED',
      },
    },
    overrides: {
      containerOverrides: [
        {
          name: RUNNER_CONTAINER,
          environment: Object.entries(environment).map(([name, value]) => ({ name, value })),
        },
      ],
    },
  });
}

/** Runners as Fargate tasks. A handle is the task's ARN. */
export function ecsLauncher(config: ECSClientConfig, environment: Partial<LauncherEnvironment>): Launcher {
  const settings = LauncherEnvironment.parse(environment);
  const ecs = new ECSClient(config);
  const cluster = settings.ASSAY_RUNNER_CLUSTER;

  return {
    async launch(launch) {
      try {
        // A lack of capacity comes as HTTP 200, with `failures` and no task.
        const { tasks = [], failures = [] } = await ecs.send(runTask(launch, settings));
        if (!tasks[0]?.taskArn) throw new Error(`ECS did not start the runner: ${causeOf(failures)}`);
        return tasks[0].taskArn;
      } catch (error) {
        // The same launch with other parameters, as after a deployment. ECS names the task that it started.
        if (error instanceof ConflictException && error.resourceIds?.[0]) return error.resourceIds[0];
        throw NO_ROOM.test(messageOf(error)) ? new NoRoom(messageOf(error)) : error;
      }
    },

    async isAlive(handle) {
      const { tasks = [], failures = [] } = await ecs.send(
        new DescribeTasksCommand({ cluster, tasks: [handle] }),
      );
      if (failures.some(({ reason }) => reason !== 'MISSING')) {
        throw new Error(`ECS did not describe the runner: ${causeOf(failures)}`);
      }
      return tasks.some(({ lastStatus }) => lastStatus !== 'STOPPED' && lastStatus !== 'DELETED');
    },

    async stop(handle, reason) {
      try {
        await ecs.send(
          new StopTaskCommand({ cluster, task: handle, reason: reason.slice(0, MAX_STOP_REASON) }),
        );
      } catch (error) {
        // ECS forgets a task about an hour after it stops.
        if (!(error instanceof InvalidParameterException && /not found/i.test(error.message))) throw error;
      }
    },
  };
}
