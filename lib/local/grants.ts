import type { DynamoDBClient } from '@aws-sdk/client-dynamodb';
import type { Blobs } from '#functions/integrations/blobs.ts';
import type { Host } from '#functions/integrations/host.ts';
import type { Grant } from '#shared/contracts/grants.ts';
import type { Bucket } from '#shared/contracts/resources.ts';

interface TableInput {
  TableName?: string;
  RequestItems?: Record<string, unknown>;
  TransactItems?: Record<string, { TableName: string }>[];
}

/** The grants that a DynamoDB request needs, as IAM judges it: a transaction by each of its actions. */
function tableNeeds(command: object & { input: TableInput }, stage: string): string[] {
  const need = (verb: string, name = '') => `${verb}:${name.slice(0, -`-${stage}`.length)}`;
  const { TableName, RequestItems, TransactItems } = command.input;
  if (TransactItems) {
    const actions = TransactItems.flatMap((item) => Object.entries(item));
    return actions.map(([action, target]) =>
      need(action === 'ConditionCheck' ? 'read' : 'write', target.TableName),
    );
  }
  const verb = /^(GetItem|BatchGetItem|Query)Command$/.test(command.constructor.name) ? 'read' : 'write';
  return (RequestItems ? Object.keys(RequestItems) : [TableName]).map((name) => need(verb, name));
}

/** An `overflow` blob belongs to the table that starts its key. */
const blobNeed = (verb: 'get' | 'put', bucket: Bucket, key: string) =>
  bucket === 'overflow' ? `${verb === 'get' ? 'read' : 'write'}:${key.split('/')[0]}` : `${verb}:${bucket}`;

function restrictBlobs(blobs: Blobs, demand: (need: string) => void): Blobs {
  const guarded =
    <Rest extends unknown[], Result>(
      verb: 'get' | 'put',
      method: (bucket: Bucket, key: string, ...rest: Rest) => Promise<Result>,
    ) =>
    async (bucket: Bucket, key: string, ...rest: Rest) => {
      demand(blobNeed(verb, bucket, key));
      return method(bucket, key, ...rest);
    };
  return {
    get: guarded('get', blobs.get),
    stream: guarded('get', blobs.stream),
    size: guarded('get', blobs.size),
    list: guarded('get', blobs.list),
    downloadUrl: guarded('get', blobs.downloadUrl),
    put: guarded('put', blobs.put),
    putFile: guarded('put', blobs.putFile),
    uploadUrl: guarded('put', blobs.uploadUrl),
    async delete(bucket, keys) {
      for (const key of keys) demand(blobNeed('put', bucket, key));
      return blobs.delete(bucket, keys);
    },
  };
}

/**
 * Runs a handler with a host that refuses whatever `grants` don't cover, as IAM would. A refusal fails the
 * run even if the handler catches it, so that a missing grant can't hide behind a fallback.
 */
export async function withGrants<T>(
  host: Host,
  grants: readonly Grant[],
  run: (host: Host) => Promise<T>,
): Promise<T> {
  let denied: Error | undefined;
  function demand(need: string): void {
    if (grants.some((grant) => grant === need)) return;
    denied = new Error(`The handler's contract lacks the grant "${need}"`);
    throw denied;
  }
  const guarded =
    <Args extends unknown[], Result>(
      needs: (...args: NoInfer<Args>) => string[],
      method: (...args: Args) => Promise<Result>,
    ) =>
    async (...args: Args) => {
      needs(...args).forEach(demand);
      return method(...args);
    };
  type Command = Parameters<DynamoDBClient['send']>[0];
  const send = guarded(
    (command: Command) => tableNeeds(command as { input: TableInput }, host.stage),
    (command: Command) => host.db.send(command),
  );
  const launches = () => ['launch:runner'];

  const result = await run({
    stage: host.stage,
    db: { send: send as DynamoDBClient['send'] },
    blobs: restrictBlobs(host.blobs, demand),
    queues: {
      async send(queue, message, delaySeconds) {
        demand(`send:${queue}`);
        return host.queues.send(queue, message, delaySeconds);
      },
    },
    secrets: { get: guarded((group, _name) => [`secret:${group}`], host.secrets.get) },
    outside: host.outside,
    oidc: grants.includes('use:oidc') ? host.oidc : undefined,
    hasPicker: host.hasPicker,
    render: host.render,
    origin: host.origin,
    muted: host.muted,
    mailer: { send: guarded((_mail) => ['use:mailer'], host.mailer.send) },
    launcher: {
      launch: guarded(launches, host.launcher.launch),
      isAlive: guarded(launches, host.launcher.isAlive),
      stop: guarded(launches, host.launcher.stop),
    },
  });
  if (denied) throw denied;
  return result;
}
