import { ArnFormat, Duration, SecretValue } from 'aws-cdk-lib';
import { AccessLogFormat } from 'aws-cdk-lib/aws-apigateway';
import { HttpApi, HttpStage, LogGroupLogDestination, WebSocketApi } from 'aws-cdk-lib/aws-apigatewayv2';
import { type BucketProps, HttpMethods } from 'aws-cdk-lib/aws-s3';
import { Secret } from 'aws-cdk-lib/aws-secretsmanager';
import type { Construct } from 'constructs';
import { accept } from '#lib/constructs/exceptions.ts';
import { Part } from '#lib/constructs/part.ts';
import type { Resources } from '#lib/constructs/permissions.ts';
import { ExpiringLogs, PrivateBucket, ProtectedTable, WorkQueue } from '#lib/constructs/storage.ts';
import { bucketVariable, FIRST_ADMIN_VARIABLE } from '#shared/contracts/environment.ts';
import { followedRows } from '#shared/contracts/live.ts';
import { isFifo, type Queue, queues } from '#shared/contracts/messages.ts';
import {
  type Bucket,
  buckets,
  RESOURCE_NAMES,
  SEALING_KEY,
  secretGroups,
  secretId,
  tableName,
  tables,
} from '#shared/contracts/resources.ts';
import { workers } from '#shared/contracts/workers.ts';
import type { Deployment } from './deployment.ts';

/**
 * A signed URL is the whole credential and no cookie is involved, so naming the site's origin would protect
 * nothing. It would only make the data depend on the site's stack.
 */
const browsersMay = (method: HttpMethods) => [
  { allowedMethods: [method], allowedOrigins: ['*'], allowedHeaders: ['*'], maxAge: 3600 },
];

/** As far back as the tables can be restored, so that restored rows still find their blobs. */
const restorable = {
  versioned: true,
  lifecycleRules: [{ noncurrentVersionExpiration: Duration.days(35), expiredObjectDeleteMarker: true }],
};

const bucketSettings: Record<Bucket, BucketProps> = {
  // As long as its message can wait among the dead letters.
  uploads: { cors: browsersMay(HttpMethods.PUT), lifecycleRules: [{ expiration: Duration.days(14) }] },
  sources: restorable,
  results: restorable,
  reports: { ...restorable, cors: browsersMay(HttpMethods.GET) },
  overflow: restorable,
};

/** The buckets that browsers reach by signed URL. */
export const browserBuckets = buckets.filter((bucket) => bucketSettings[bucket].cors);

function workSecondsOf(queue: Queue): number {
  const consumer = Object.values(workers).find(
    ({ trigger }) => 'queue' in trigger && trigger.queue === queue,
  );
  if (!consumer) throw new Error(`No worker consumes the ${queue} queue`);
  return consumer.timeoutSeconds;
}

const byName = <Name extends string, Value>(names: readonly Name[], make: (name: Name) => Value) =>
  Object.fromEntries(names.map((name) => [name, make(name)])) as Record<Name, Value>;

/** All that holds state or has a lasting address: tables, buckets, queues, and the gateway without its routes. */
export class CoreStack extends Part {
  readonly storage: Pick<Resources, 'stage' | 'tables' | 'buckets' | 'secrets' | 'socketApi'> & {
    queues: Record<Queue, WorkQueue>;
  };
  readonly httpApi: HttpApi;

  constructor(scope: Construct, deployment: Deployment) {
    super(scope, 'core', deployment, { terminationProtection: true });
    const { stage, firstAdmin } = deployment;
    this.storage = {
      stage,
      socketApi: new WebSocketApi(this, 'Sockets', { apiName: `assay-${stage}-live` }),
      tables: byName(
        tables,
        (name) => new ProtectedTable(this, `table-${name}`, tableName(name, stage), name in followedRows),
      ),
      buckets: byName(buckets, (name) => new PrivateBucket(this, `bucket-${name}`, bucketSettings[name])),
      queues: byName(
        queues,
        (name) => new WorkQueue(this, `queue-${name}`, workSecondsOf(name), isFifo(name)),
      ),
      // Operators add the tokens, and which ones there are depends on the firm's settings.
      secrets: byName(secretGroups, (group) =>
        this.formatArn({
          service: 'secretsmanager',
          resource: 'secret',
          resourceName: secretId(stage, group, '*'),
          arnFormat: ArnFormat.COLON_RESOURCE_NAME,
        }),
      ),
    };
    const sealingKey = new Secret(this, 'SealingKey', {
      secretName: secretId(stage, 'sources', SEALING_KEY),
      generateSecretString: { passwordLength: 64, excludePunctuation: true },
    });
    accept(sealingKey, 'SMG4', 'It seals tokens for a day, and a rotation would strand those in use');
    const names = buckets.map((name) => [bucketVariable(name), this.storage.buckets[name].bucketName]);
    const resourceNames = new Secret(this, 'ResourceNames', {
      secretName: secretId(stage, 'operator', RESOURCE_NAMES),
      secretStringValue: SecretValue.unsafePlainText(
        this.toJsonString({ ...Object.fromEntries(names), [FIRST_ADMIN_VARIABLE]: firstAdmin }),
      ),
    });
    accept(
      resourceNames,
      'SMG4',
      "It holds the names of buckets and the first admin's address, and no credential",
    );

    this.httpApi = new HttpApi(this, 'Api', { apiName: `assay-${stage}`, createDefaultStage: false });
    // `$default`, since a named stage would prefix every path.
    new HttpStage(this, 'Stage', {
      httpApi: this.httpApi,
      autoDeploy: true,
      accessLogSettings: {
        destination: new LogGroupLogDestination(new ExpiringLogs(this, 'AccessLogs')),
        format: AccessLogFormat.custom(
          JSON.stringify({
            requestId: '$context.requestId',
            route: '$context.routeKey',
            status: '$context.status',
            milliseconds: '$context.responseLatency',
            error: '$context.integrationErrorMessage',
          }),
        ),
      },
    });
  }
}
