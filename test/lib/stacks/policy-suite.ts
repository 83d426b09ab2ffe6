import { describe, expect, it } from 'vitest';
import { grantsOf } from '#shared/contracts/endpoint.ts';
import { endpoints } from '#shared/contracts/endpoints.ts';
import { followedRows } from '#shared/contracts/live.ts';
import { workers } from '#shared/contracts/workers.ts';
import { readAssembly } from './assembly.ts';

const each = (service, actions, resource) =>
  actions.split(' ').map((action) => `${service}:${action} ${resource}`);
const inOverflow = (table, actions) => [
  ...each('s3', actions, `<core/bucket-overflow.Arn>/${table}/*`),
  `s3:ListBucket <core/bucket-overflow.Arn> if s3:prefix is ${table}/*`,
];
const onFences = each(
  'dynamodb',
  'GetItem ConditionCheckItem',
  '<core/table-projects.Arn> if dynamodb:LeadingKeys is fence#*',
);
const inCluster = (resource) =>
  `arn:aws:ecs:eu-west-1:111111111111:${resource} if ecs:cluster is <runner/Cluster.Arn>`;

/** What each kind of grant means, as one line for each action on each resource. */
const meanings = {
  read: (table) => [
    ...each('dynamodb', 'GetItem BatchGetItem Query ConditionCheckItem', `<core/table-${table}.Arn>`),
    `dynamodb:Query <core/table-${table}.Arn>/index/*`,
    ...inOverflow(table, 'GetObject'),
  ],
  write: (table) => [
    ...onFences,
    ...each('dynamodb', 'PutItem DeleteItem BatchWriteItem', `<core/table-${table}.Arn>`),
    ...inOverflow(table, 'PutObject DeleteObject'),
  ],
  keep: () => [
    ...each(
      'dynamodb',
      'GetItem PutItem',
      '<core/table-chat-notification.Arn> if dynamodb:LeadingKeys is receipt#*',
    ),
    ...inOverflow('receipts', 'GetObject PutObject DeleteObject'),
  ],
  get: (bucket) => [
    `s3:GetObject <core/bucket-${bucket}.Arn>/*`,
    `s3:ListBucket <core/bucket-${bucket}.Arn>`,
  ],
  put: (bucket) => [...onFences, ...each('s3', 'PutObject DeleteObject', `<core/bucket-${bucket}.Arn>/*`)],
  send: (queue) => [`sqs:SendMessage <core/queue-${queue}.Arn>`],
  secret: (group) => [
    `secretsmanager:GetSecretValue arn:aws:secretsmanager:eu-west-1:111111111111:secret:assay-trial/${group}/*`,
  ],
  consume: (queue) =>
    each(
      'sqs',
      'ReceiveMessage DeleteMessage ChangeMessageVisibility GetQueueAttributes',
      `<core/queue-${queue}.Arn>`,
    ),
  use: (what) =>
    what === 'mailer'
      ? [
          'ses:SendEmail arn:aws:ses:eu-west-1:111111111111:identity/* if ses:FromAddress is assay@example.com',
          'ses:SendEmail arn:aws:ses:eu-west-1:111111111111:configuration-set/*',
        ]
      : what === 'sockets'
        ? [
            'execute-api:ManageConnections arn:aws:execute-api:eu-west-1:111111111111:<core/Sockets>/live/*/@connections/*',
          ]
        : [],
  stream: (table) =>
    each(
      'dynamodb',
      'DescribeStream GetRecords GetShardIterator ListStreams',
      `<core/table-${table}.StreamArn>`,
    ),
  launch: () => [
    `ecs:RunTask ${inCluster('task-definition/assay-trial-runner:*')}`,
    ...each('ecs', 'DescribeTasks StopTask', inCluster('task/*')),
    ...['TaskRole', 'ExecutionRole'].map(
      (role) => `iam:PassRole <runner/Task/${role}.Arn> if iam:PassedToService is ecs-tasks.amazonaws.com`,
    ),
  ],
};

function linesOf({ Effect, Action, Resource, Condition = {}, ...rest }) {
  expect({ Effect, ...rest }).toEqual({ Effect: 'Allow' });
  const conditions = Object.values(Condition)
    .flatMap(Object.entries)
    .flatMap(([key, values]) => [values].flat().map((value) => ` if ${key} is ${value}`));
  const targets = [Resource]
    .flat()
    .flatMap((resource) =>
      conditions.length > 0 ? conditions.map((condition) => resource + condition) : resource,
    );
  return [Action].flat().flatMap((action) => targets.map((target) => `${action} ${target}`));
}

export function policySuite(assembly) {
  const { all, at, functions } = readAssembly(assembly, {
    'AWS::Partition': 'aws',
    'AWS::Region': 'eu-west-1',
    'AWS::AccountId': '111111111111',
  });

  /** All that a role may do, by any kind of policy. */
  function rightsOf(arn) {
    const { name, Policies = [], ManagedPolicyArns = [] } = at('IAM::Role', arn);
    const attached = [...all('IAM::Policy'), ...all('IAM::ManagedPolicy')].filter(({ Roles }) =>
      Roles.includes(`<${name}>`),
    );
    const statements = [...Policies, ...attached].flatMap(({ PolicyDocument }) => PolicyDocument.Statement);
    return [...ManagedPolicyArns, ...statements.flatMap(linesOf)];
  }

  const grantsByHandler = Object.fromEntries([
    ...endpoints.map((endpoint) => [`api/${endpoint.id}`, grantsOf(endpoint)]),
    ...Object.values(workers).map(({ id, grants, trigger }) => [
      `events/${id}`,
      [
        ...grants,
        ...(trigger.queue ? [`consume:${trigger.queue}`] : []),
        ...(trigger.live === 'changes' ? Object.keys(followedRows).map((table) => `stream:${table}`) : []),
      ],
    ]),
  ]);

  describe('permissions', () => {
    it.each(functions().map((lambda) => [lambda.Description, lambda]))(
      '%s has its grants, its log and no more',
      (handler, lambda) => {
        const expected = [
          ...grantsByHandler[handler]
            .map((grant) => grant.split(':'))
            .flatMap(([verb, name]) => meanings[verb](name)),
          ...each(
            'logs',
            'CreateLogStream PutLogEvents',
            lambda.LoggingConfig.LogGroup.replace('>', '.Arn>'),
          ),
        ];
        expect(new Set(rightsOf(lambda.Role))).toEqual(new Set(expected));
      },
    );

    it('gives the runner no rights at all, and no secret', () => {
      const [{ TaskRoleArn, ContainerDefinitions }] = all('ECS::TaskDefinition');
      expect(rightsOf(TaskRoleArn)).toEqual([]);
      expect(ContainerDefinitions.map(({ Environment, Secrets }) => Environment ?? Secrets)).toEqual([
        undefined,
      ]);
    });

    it("lets ECS do no more than pull the runner's image and write its log", () => {
      const [{ ExecutionRoleArn }] = all('ECS::TaskDefinition');
      expect(new Set(rightsOf(ExecutionRoleArn).map((line) => line.split(':')[0]))).toEqual(
        new Set(['ecr', 'logs']),
      );
    });

    it('opens no data to anyone by a resource policy', () => {
      const policies = [...all('S3::BucketPolicy'), ...all('SQS::QueuePolicy')].filter(({ name }) =>
        name.startsWith('core/'),
      );
      const effects = policies.flatMap(({ PolicyDocument }) =>
        PolicyDocument.Statement.map(({ Effect }) => Effect),
      );
      expect(new Set(effects)).toEqual(new Set(['Deny']));
    });

    it("fits each role's policy in IAM's 10,240 characters, with ARNs of a real length", () => {
      const arn =
        'arn:aws:dynamodb:ap-southeast-2:123456789012:table/projects-fv-results-twenty-letter-stage';
      for (const { Role } of functions()) {
        expect(JSON.stringify(at('IAM::Role', Role).Policies).replace(/<.*?>/g, arn).length).toBeLessThan(
          10_240,
        );
      }
    });
  });
}
