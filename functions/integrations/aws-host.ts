import { DynamoDBClient } from '@aws-sdk/client-dynamodb';
import {
  bucketVariable,
  MAIL_FROM_VARIABLE,
  ORIGIN_VARIABLE,
  oidcClientIn,
  outsideUrlsIn,
  queueVariable,
  SOCKETS_VARIABLE,
  STAGE_VARIABLE,
} from '#shared/contracts/environment.ts';
import type { Blobs } from './blobs.ts';
import type { Host } from './host.ts';
import type { Launcher } from './launcher.ts';
import type { Mailer } from './mailer.ts';
import type { Queues } from './queues.ts';
import type { Secrets } from './secrets.ts';
import type { Sockets } from './sockets.ts';

/** The SDK would wait on a dead connection for ever. This way it retries while the function still has time. */
const clientConfig = { requestHandler: { connectionTimeout: 3_000, socketTimeout: 20_000 } };

function variable(name: string): string {
  const value = process.env[name];
  if (!value) throw new Error(`${name} is not set. A function gets only the variables that its grants need`);
  return value;
}

function once<T>(make: () => T): () => T {
  let made: T | undefined;
  return () => (made ??= make());
}

/** Stands in for a service whose methods are all async, and loads it on the first call. */
function lazy<Service extends object>(load: () => Promise<Service>): Service {
  const loaded = once(load);
  return new Proxy({} as Service, {
    get: (_, method) =>
      // With a `then`, `await` would take the stand-in for a promise.
      method === 'then'
        ? undefined
        : async (...args: unknown[]) => {
            const service = await loaded();
            return Reflect.apply(Reflect.get(service, method) as () => unknown, service, args);
          },
  });
}

const outsideUrls = once(() => outsideUrlsIn(process.env));

/** The host of a Lambda. Most calls need DynamoDB alone, so a cold start loads no other client. */
export const awsHost = once(
  (): Host => ({
    stage: variable(STAGE_VARIABLE),
    backedUpLive: true,
    db: new DynamoDBClient(clientConfig),
    blobs: lazy<Blobs>(async () => {
      const { s3Blobs } = await import('./s3-blobs.ts');
      return s3Blobs(clientConfig, (bucket) => variable(bucketVariable(bucket)));
    }),
    queues: lazy<Queues>(async () => {
      const { sqsQueues } = await import('./sqs-queues.ts');
      return sqsQueues(clientConfig, (queue) => variable(queueVariable(queue)));
    }),
    secrets: lazy<Secrets>(async () => {
      const { secretsManager } = await import('./secrets-manager.ts');
      return secretsManager(clientConfig, variable(STAGE_VARIABLE));
    }),
    oidc: oidcClientIn(process.env),
    get outside() {
      return outsideUrls();
    },
    get origin() {
      return variable(ORIGIN_VARIABLE);
    },
    mailer: lazy<Mailer>(async () => {
      const { sesMailer } = await import('./ses-mailer.ts');
      return sesMailer(clientConfig, variable(MAIL_FROM_VARIABLE));
    }),
    sockets: lazy<Sockets>(async () => {
      const { gatewaySockets } = await import('./gateway-sockets.ts');
      return gatewaySockets(clientConfig, variable(SOCKETS_VARIABLE));
    }),
    launcher: lazy<Launcher>(async () => {
      const { ecsLauncher } = await import('./ecs-launcher.ts');
      return ecsLauncher(clientConfig, process.env);
    }),
  }),
);
