import { Duration } from 'aws-cdk-lib';
import type { HttpApi } from 'aws-cdk-lib/aws-apigatewayv2';
import {
  Alarm,
  AlarmStatusWidget,
  ComparisonOperator,
  Dashboard,
  GraphWidget,
  type IMetric,
  MathExpression,
  TreatMissingData,
} from 'aws-cdk-lib/aws-cloudwatch';
import { SnsAction } from 'aws-cdk-lib/aws-cloudwatch-actions';
import { PolicyStatement, ServicePrincipal } from 'aws-cdk-lib/aws-iam';
import type { IFunction } from 'aws-cdk-lib/aws-lambda';
import { Topic } from 'aws-cdk-lib/aws-sns';
import { EmailSubscription } from 'aws-cdk-lib/aws-sns-subscriptions';
import type { Construct } from 'constructs';
import { Part } from '#lib/constructs/part.ts';
import type { WorkQueue } from '#lib/constructs/storage.ts';
import type { Deployment } from './deployment.ts';

interface Watched {
  httpApi: HttpApi;
  queues: Record<string, WorkQueue>;
  /** The workers that no queue starts, and whose failures therefore leave no dead letter. */
  unqueued: Record<string, IFunction>;
  stuckDeliveries: Record<string, IMetric>;
}

const period = Duration.minutes(5);

/** Alarms by e-mail, and a dashboard. */
export class WatchStack extends Part {
  constructor(
    scope: Construct,
    deployment: Deployment,
    { httpApi, queues, unqueued, stuckDeliveries }: Watched,
  ) {
    super(scope, 'watch', deployment);
    const { stage, alarmsTo } = deployment;
    const topic = new Topic(this, 'Alarms', { enforceSSL: true });
    topic.addSubscription(new EmailSubscription(alarmsTo));
    // `enforceSSL` replaces the topic's default policy, by which CloudWatch could publish.
    topic.addToResourcePolicy(
      new PolicyStatement({
        principals: [new ServicePrincipal('cloudwatch.amazonaws.com')],
        actions: ['sns:Publish'],
        resources: [topic.topicArn],
        conditions: { StringEquals: { 'aws:SourceAccount': this.account } },
      }),
    );

    const alarm = (name: string, alarmDescription: string, metric: IMetric, evaluationPeriods = 1) => {
      const made = new Alarm(this, name, {
        alarmName: `assay-${stage}-${name}`,
        alarmDescription,
        metric,
        threshold: 0,
        comparisonOperator: ComparisonOperator.GREATER_THAN_THRESHOLD,
        evaluationPeriods,
        treatMissingData: TreatMissingData.NOT_BREACHING,
      });
      made.addAlarmAction(new SnsAction(topic));
      return made;
    };
    const alarms = [
      alarm('api-errors', 'The API keeps answering 5xx', httpApi.metricServerError({ period }), 2),
      ...Object.entries(queues).map(([name, { deadLetters }]) =>
        alarm(
          `${name}-dead-letters`,
          `Work of the ${name} queue failed for good. Its worker's log has the cause`,
          deadLetters.metricApproximateNumberOfMessagesVisible({ period }),
        ),
      ),
      ...Object.entries(stuckDeliveries).map(([kind, metric]) =>
        alarm(
          `${kind}-deliveries`,
          `Deliveries by ${kind} keep failing. Admins see the cause in Assay`,
          metric,
        ),
      ),
      ...Object.entries(unqueued).map(([name, lambda]) =>
        alarm(`${name}-errors`, `The ${name} worker failed`, lambda.metricErrors({ period })),
      ),
    ];

    const graph = (title: string, left: IMetric[]) => new GraphWidget({ title, left, width: 12 });
    const perQueue = (metricOf: (queue: WorkQueue, label: string) => IMetric) =>
      Object.entries(queues).map(([name, queue]) => metricOf(queue, name));
    const tableMetric = (name: string) =>
      new MathExpression({
        expression: `SEARCH('{AWS/DynamoDB,TableName} MetricName="${name}" ${stage}', 'Sum')`,
        label: '',
        period,
      });
    new Dashboard(this, 'Dashboard', {
      dashboardName: `assay-${stage}`,
      widgets: [
        [new AlarmStatusWidget({ alarms, width: 24, height: 4 })],
        [
          graph('Requests', [
            httpApi.metricCount(),
            httpApi.metricClientError(),
            httpApi.metricServerError(),
          ]),
          graph(
            'Latency',
            ['p50', 'p95'].map((statistic) => httpApi.metricLatency({ statistic, label: statistic })),
          ),
        ],
        [
          graph(
            'Waiting messages',
            perQueue((queue, label) => queue.metricApproximateNumberOfMessagesVisible({ label })),
          ),
          graph(
            'Oldest message',
            perQueue((queue, label) => queue.metricApproximateAgeOfOldestMessage({ label })),
          ),
        ],
        [
          graph('Table reads', [tableMetric('ConsumedReadCapacityUnits')]),
          graph('Table writes', [tableMetric('ConsumedWriteCapacityUnits')]),
        ],
      ],
    });
  }
}
