import { join } from 'node:path';
import { Duration } from 'aws-cdk-lib';
import type { IMetric } from 'aws-cdk-lib/aws-cloudwatch';
import { Match, Rule, type RuleProps, Schedule } from 'aws-cdk-lib/aws-events';
import { LambdaFunction } from 'aws-cdk-lib/aws-events-targets';
import type { IFunction } from 'aws-cdk-lib/aws-lambda';
import { FilterPattern } from 'aws-cdk-lib/aws-logs';
import { Trigger as OnDeploy } from 'aws-cdk-lib/triggers';
import type { Construct } from 'constructs';
import { handlerOf } from '#lib/bundle/lambdas.ts';
import { GrantedFunction } from '#lib/constructs/granted-function.ts';
import { followTables, readStreams, routeSockets } from '#lib/constructs/live-triggers.ts';
import { Part } from '#lib/constructs/part.ts';
import { allow, permissionsOf, type Resources } from '#lib/constructs/permissions.ts';
import { FIRST_ADMIN_VARIABLE, queueVariable } from '#shared/contracts/environment.ts';
import type { Queue } from '#shared/contracts/messages.ts';
import { type Trigger, type Worker, workers } from '#shared/contracts/workers.ts';
import { deliveryKinds, STUCK_DELIVERY } from '#shared/domain/notifications/delivery.ts';
import type { Deployment } from './deployment.ts';

interface WorkersStackProps {
  resources: Resources;
  /** The runners' cluster. */
  clusterArn: string;
  /** Where `bundleLambdas` wrote. */
  lambdas: string;
}

const CONSUMING = [
  'sqs:ReceiveMessage',
  'sqs:DeleteMessage',
  'sqs:ChangeMessageVisibility',
  'sqs:GetQueueAttributes',
];

function ruleFor(
  trigger: Exclude<Trigger, { queue: Queue } | { deploy: true } | { live: string }>,
  clusterArn: string,
): RuleProps {
  if ('everyMinutes' in trigger) return { schedule: Schedule.rate(Duration.minutes(trigger.everyMinutes)) };
  return {
    eventPattern: {
      source: ['aws.ecs'],
      detailType: ['ECS Task State Change'],
      // A task that someone starts by hand has no `startedBy`, and no job.
      detail: { clusterArn: [clusterArn], startedBy: Match.exists() },
    },
  };
}

/** The handlers that queues, schedules, deployments and runners' state changes start. */
export class WorkersStack extends Part {
  /** Those that a schedule or an event starts, by id. */
  readonly unqueued: Record<string, IFunction> = {};
  /** By kind. A courier keeps its own retries, so a failing delivery leaves no dead letter to count. */
  readonly stuckDeliveries: Record<string, IMetric> = {};

  constructor(
    scope: Construct,
    deployment: Deployment,
    { resources, clusterArn, lambdas }: WorkersStackProps,
  ) {
    super(scope, 'workers', deployment);
    for (const worker of Object.values<Worker>(workers)) {
      const { trigger, timeoutSeconds, memoryMb, diskMb } = worker;
      const { statements, environment } = permissionsOf(worker.grants, resources);
      const consumed = 'queue' in trigger ? [resources.queues[trigger.queue].queueArn] : [];
      const isStreamed = 'live' in trigger && trigger.live === 'changes';
      const handler = new GrantedFunction(this, worker.id, {
        description: handlerOf(worker),
        folder: join(lambdas, handlerOf(worker)),
        statements: [
          ...statements,
          ...allow(CONSUMING, consumed),
          ...(isStreamed ? readStreams(resources) : []),
        ],
        environment: {
          ...environment,
          ...('deploy' in trigger && { [FIRST_ADMIN_VARIABLE]: deployment.firstAdmin }),
          ...('queue' in trigger && {
            [queueVariable(trigger.queue)]: resources.queues[trigger.queue].queueUrl,
          }),
        },
        timeoutSeconds,
        memoryMb,
        diskMb,
        continuesItself: 'queue' in trigger && worker.grants.includes(`send:${trigger.queue}`),
      });

      if ('queue' in trigger) {
        handler.lambda.addEventSourceMapping('Queue', {
          eventSourceArn: resources.queues[trigger.queue].queueArn,
          batchSize: 1,
          reportBatchItemFailures: true,
        });
        if (trigger.queue in deliveryKinds)
          this.stuckDeliveries[trigger.queue] = handler.lambda.logGroup
            .addMetricFilter('Stuck', {
              filterPattern: FilterPattern.stringValue('$.message', '=', STUCK_DELIVERY),
              metricNamespace: `assay-${deployment.stage}`,
              metricName: `${trigger.queue}-stuck`,
            })
            // As long as the longest back-off, so that the alarm stays on between attempts.
            .metric({ statistic: 'Sum', period: Duration.minutes(20) });
      } else if ('deploy' in trigger) {
        new OnDeploy(handler, 'OnDeploy', {
          handler: handler.lambda,
          timeout: Duration.seconds(timeoutSeconds),
        });
      } else if ('live' in trigger) {
        this.unqueued[worker.id] = handler.lambda;
        if (isStreamed) followTables(handler, resources);
        else routeSockets(handler, resources.socketApi);
      } else {
        this.unqueued[worker.id] = handler.lambda;
        new Rule(handler, 'Rule', ruleFor(trigger, clusterArn)).addTarget(new LambdaFunction(handler.lambda));
      }
    }
  }
}
