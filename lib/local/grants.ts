import type { DynamoDBClient } from '@aws-sdk/client-dynamodb';
import type { Blobs } from '#functions/integrations/blobs.ts';
import type { Host } from '#functions/integrations/host.ts';
import type { Row } from '#functions/store/rows.ts';
import { checksFences, type Grant } from '#shared/contracts/grants.ts';
import { type Bucket, compartments } from '#shared/contracts/resources.ts';

interface Target {
  TableName?: string;
  Key?: Row;
  Item?: Row;
}

interface TableInput extends Target {
  RequestItems?: Record<string, unknown>;
  TransactItems?: Record<string, Target>[];
}

const CHECK_FENCES = 'check:fences';

/** The grants that a DynamoDB request needs, as IAM judges it: a transaction by each of its actions. */
function tableNeeds(command: object & { input: TableInput }, stage: string): string[] {
  function need(verb: string, { TableName = '', Key, Item }: Target): string {
    const table = TableName.slice(0, -`-${stage}`.length);
    const isIn = (part: { table: string; prefix: string }) =>
      part.table === table && (Key ?? Item)?.pk?.S?.startsWith(part.prefix);
    if (isIn(compartments.receipts)) return 'keep:receipts';
    return verb === 'read' && isIn(compartments.fences) ? CHECK_FENCES : `${verb}:${table}`;
  }
  const { RequestItems, TransactItems } = command.input;
  if (TransactItems) {
    const actions = TransactItems.flatMap((item) => Object.entries(item));
    return actions.map(([action, target]) => need(action === 'ConditionCheck' ? 'read' : 'write', target));
  }
  const verb = /^(GetItem|BatchGetItem|Query)Command$/.test(command.constructor.name) ? 'read' : 'write';
  const targets = RequestItems
    ? Object.keys(RequestItems).map((TableName) => ({ TableName }))
    : [command.input];
  return targets.map((target) => need(verb, target));
}

/** An `overflow` blob belongs to the table that starts its key. */
function blobNeed(verb: 'get' | 'put', bucket: Bucket, key: string): string {
  if (bucket !== 'overflow') return `${verb}:${bucket}`;
  const [folder] = key.split('/');
  return folder === 'receipts' ? 'keep:receipts' : `${verb === 'get' ? 'read' : 'write'}:${folder}`;
}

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
    if (need === CHECK_FENCES ? checksFences(grants) : grants.some((grant) => grant === need)) return;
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
  const usesSockets = () => ['use:sockets'];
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
    readImport: host.readImport,
    scrub: host.scrub,
    backedUpLive: host.backedUpLive,
    origin: host.origin,
    muted: host.muted,
    mailer: { send: guarded((_mail) => ['use:mailer'], host.mailer.send) },
    sockets: {
      post: guarded(usesSockets, host.sockets.post),
      close: guarded(usesSockets, host.sockets.close),
    },
    launcher: {
      launch: guarded(launches, host.launcher.launch),
      isAlive: guarded(launches, host.launcher.isAlive),
      stop: guarded(launches, host.launcher.stop),
    },
  });
  if (denied) throw denied;
  return result;
}
