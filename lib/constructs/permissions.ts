import { Aws } from 'aws-cdk-lib';
import type { WebSocketApi } from 'aws-cdk-lib/aws-apigatewayv2';
import type { ITable } from 'aws-cdk-lib/aws-dynamodb';
import { PolicyStatement } from 'aws-cdk-lib/aws-iam';
import type { IBucket } from 'aws-cdk-lib/aws-s3';
import type { IQueue } from 'aws-cdk-lib/aws-sqs';
import {
  bucketVariable,
  MAIL_FROM_VARIABLE,
  type OidcClient,
  ORIGIN_VARIABLE,
  oidcVariables,
  queueVariable,
  SOCKETS_VARIABLE,
  STAGE_VARIABLE,
} from '#shared/contracts/environment.ts';
import { checksFences, type Grant } from '#shared/contracts/grants.ts';
import { LIVE_STAGE } from '#shared/contracts/live.ts';
import { type Queue, queues } from '#shared/contracts/messages.ts';
import {
  type Bucket,
  buckets,
  compartments,
  type SecretGroup,
  secretGroups,
  type Table,
  tables,
} from '#shared/contracts/resources.ts';

/** What a function may do, and the variables that tell it where. */
export interface Permissions {
  statements: PolicyStatement[];
  environment: Record<string, string>;
}

/** All that grants can name. */
export interface Resources {
  stage: string;
  tables: Record<Table, ITable>;
  buckets: Record<Bucket, IBucket>;
  queues: Record<Queue, IQueue>;
  socketApi: WebSocketApi;
  launcher: Permissions;
  /** The site's address, and the address that mail is sent from. */
  origin: string;
  mailFrom: string;
  oidc: OidcClient;
  /** The ARN of every secret in a group. */
  secrets: Record<SecretGroup, string>;
}

/** One statement, or none when there is nothing for it to cover. */
export const allow = (actions: string[], resources: string[], conditions?: Record<string, unknown>) =>
  resources.length > 0 ? [new PolicyStatement({ actions, resources, conditions })] : [];

type Allowance = [actions: string[], resources: string[]];

/** Two allowances that name each resource once, since a role's whole policy must fit in 10,240 characters. */
function allowBoth([reads, read]: Allowance, [writes, written]: Allowance) {
  const both = read.filter((arn) => written.includes(arn));
  const isAlone = (arn: string) => !both.includes(arn);
  return [
    ...allow([...reads, ...writes], both),
    ...allow(reads, read.filter(isAlone)),
    ...allow(writes, written.filter(isAlone)),
  ];
}

/** Grants, as `shared/contracts/grants.ts` defines them. CDK's own `grant…` methods give far more. */
export function permissionsOf(grants: readonly Grant[], resources: Resources): Permissions {
  const granted = <Name extends string>(verb: string, names: readonly Name[]) =>
    names.filter((name) => grants.some((grant) => grant === `${verb}:${name}`));
  const [read, write] = [granted('read', tables), granted('write', tables)];
  const [get, put] = [granted('get', buckets), granted('put', buckets)];
  const send = granted('send', queues);
  const keepsReceipts = grants.includes('keep:receipts');
  const receipts = keepsReceipts ? ['receipts'] : [];
  const touched = [...new Set([...read, ...write, ...receipts])];
  const launcher = grants.includes('launch:runner') ? resources.launcher : undefined;
  const socketApi = grants.includes('use:sockets') ? resources.socketApi : undefined;
  const mailFrom = grants.includes('use:mailer') ? resources.mailFrom : undefined;

  const { overflow } = resources.buckets;
  const tableArn = (table: Table) => resources.tables[table].tableArn;
  const indexesOf = (table: Table) => `${tableArn(table)}/index/*`;
  const overflowOf = (folder: string) => overflow.arnForObjects(`${folder}/*`);
  const inCompartment = (name: keyof typeof compartments, isGranted: boolean, actions: string[]) =>
    allow(actions, isGranted ? [tableArn(compartments[name].table)] : [], {
      'ForAllValues:StringLike': { 'dynamodb:LeadingKeys': [`${compartments[name].prefix}*`] },
    });
  const objectsOf = (bucket: Bucket) => resources.buckets[bucket].arnForObjects('*');
  const bucketArn = (bucket: Bucket) => resources.buckets[bucket].bucketArn;
  const queueArn = (queue: Queue) => resources.queues[queue].queueArn;
  const inSes = (resource: string) =>
    mailFrom ? [`arn:${Aws.PARTITION}:ses:${Aws.REGION}:${Aws.ACCOUNT_ID}:${resource}`] : [];
  const usedBuckets: Bucket[] = [...get, ...put, ...(touched.length > 0 ? (['overflow'] as const) : [])];

  return {
    statements: [
      // IAM has no action for a transaction: it checks each item as the single-item action.
      ...allowBoth(
        [
          ['dynamodb:GetItem', 'dynamodb:BatchGetItem', 'dynamodb:Query', 'dynamodb:ConditionCheckItem'],
          read.map(tableArn),
        ],
        [['dynamodb:PutItem', 'dynamodb:DeleteItem', 'dynamodb:BatchWriteItem'], write.map(tableArn)],
      ),
      ...allow(['dynamodb:Query'], read.map(indexesOf)),
      ...inCompartment('fences', checksFences(grants), ['dynamodb:GetItem', 'dynamodb:ConditionCheckItem']),
      ...inCompartment('receipts', keepsReceipts, ['dynamodb:GetItem', 'dynamodb:PutItem']),
      ...allowBoth(
        [['s3:GetObject'], [...get.map(objectsOf), ...[...read, ...receipts].map(overflowOf)]],
        [
          ['s3:PutObject', 's3:DeleteObject'],
          [...put.map(objectsOf), ...[...write, ...receipts].map(overflowOf)],
        ],
      ),
      ...allow(['s3:ListBucket'], get.map(bucketArn)),
      // Readers too, or S3 would answer 403 for an overflow blob that a writer has just replaced.
      ...allow(['s3:ListBucket'], touched.length > 0 ? [overflow.bucketArn] : [], {
        StringLike: { 's3:prefix': touched.map((table) => `${table}/*`) },
      }),
      ...allow(['sqs:SendMessage'], send.map(queueArn)),
      ...allow(
        ['secretsmanager:GetSecretValue'],
        granted('secret', secretGroups).map((group) => resources.secrets[group]),
      ),
      // Any identity, because in its sandbox SES checks the recipients' too.
      ...allow(['ses:SendEmail'], inSes('identity/*'), { StringEquals: { 'ses:FromAddress': mailFrom } }),
      // SES also checks the identity's default configuration set, if it has one.
      ...allow(['ses:SendEmail'], inSes('configuration-set/*')),
      ...allow(
        ['execute-api:ManageConnections'],
        socketApi
          ? [
              `arn:${Aws.PARTITION}:execute-api:${Aws.REGION}:${Aws.ACCOUNT_ID}:${socketApi.apiId}/${LIVE_STAGE}/*/@connections/*`,
            ]
          : [],
      ),
      ...(launcher?.statements ?? []),
    ],
    environment: {
      [STAGE_VARIABLE]: resources.stage,
      ...Object.fromEntries([
        ...usedBuckets.map((bucket) => [bucketVariable(bucket), resources.buckets[bucket].bucketName]),
        ...send.map((queue) => [queueVariable(queue), resources.queues[queue].queueUrl]),
      ]),
      [ORIGIN_VARIABLE]: resources.origin,
      ...(grants.includes('use:oidc') && oidcVariables(resources.oidc)),
      ...(mailFrom && { [MAIL_FROM_VARIABLE]: mailFrom }),
      ...(socketApi && {
        [SOCKETS_VARIABLE]: `https://${socketApi.apiId}.execute-api.${Aws.REGION}.${Aws.URL_SUFFIX}/${LIVE_STAGE}`,
      }),
      ...launcher?.environment,
    },
  };
}
