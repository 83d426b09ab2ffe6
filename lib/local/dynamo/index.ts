import { DynamoDBClient } from '@aws-sdk/client-dynamodb';
import type { Row } from '#functions/store/rows.ts';
import { type Table, tableName } from '#shared/contracts/resources.ts';
import { isServiceError } from './errors.ts';
import { type Front, openFront } from './front.ts';

export { FolderInUse } from '#lib/local/level.ts';

export interface LocalDynamo {
  client: DynamoDBClient;
  rows(table: Table): AsyncIterable<Row>;
  scrub(): Promise<void>;
  /** Finishes the writes under way, then frees the folder. */
  close(): Promise<void>;
}

interface HttpRequest {
  headers: Record<string, string>;
  body: string | Uint8Array;
}

const reply = (statusCode: number, body: unknown) => ({
  response: {
    statusCode,
    headers: { 'content-type': 'application/x-amz-json-1.0' },
    body: Buffer.from(JSON.stringify(body)),
  },
});

async function handle(front: Front, { headers, body }: HttpRequest) {
  const operation = headers['x-amz-target']?.split('.')[1] ?? '';
  const json = typeof body === 'string' ? body : new TextDecoder().decode(body);
  try {
    return reply(200, await front.answer(operation, JSON.parse(json)));
  } catch (error) {
    if (isServiceError(error)) return reply(error.statusCode, error.body);
    throw error;
  }
}

/** Opens the stage's tables in a folder of their own. Throws `FolderInUse` when another process has it. */
export async function startDynamo({
  folder,
  stage,
}: {
  folder: string;
  stage: string;
}): Promise<LocalDynamo> {
  const front = await openFront(folder, stage);
  const client = new DynamoDBClient({
    // Requests never leave the process, so there is no port to guard and nobody to sign for.
    requestHandler: { handle: (request: HttpRequest) => handle(front, request) },
    signer: { sign: async (request) => request },
    // Spelled out, or the SDK would take them from the machine's AWS profile.
    endpoint: 'http://127.0.0.1',
    region: 'local',
    credentials: { accessKeyId: 'local', secretAccessKey: 'local' },
    defaultsMode: 'standard',
    cacheMiddleware: true,
    useFipsEndpoint: false,
    useDualstackEndpoint: false,
  });
  return {
    client,
    rows: (table) => front.rows(tableName(table, stage)) as AsyncIterable<Row>,
    scrub: front.scrub,
    close: front.close,
  };
}
