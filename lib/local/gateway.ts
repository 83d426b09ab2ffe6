import type { IncomingMessage, ServerResponse } from 'node:http';
import type { APIGatewayProxyEventV2, APIGatewayProxyStructuredResultV2 as Reply } from 'aws-lambda';
import type { Host } from '#functions/integrations/host.ts';
import { gatewayPath } from '#shared/contracts/endpoint.ts';
import { endpoints } from '#shared/contracts/endpoints.ts';
import { formatBytes, limits } from '#shared/domain/common/limits.ts';
import { invalid, notFound, Refusal, tooLarge } from '#shared/domain/common/refusal.ts';
import { invokeEndpoint } from './lambda.ts';
import { type Match, routerFor } from './routes.ts';

/** The limits of an HTTP API in front of Lambda, so that what works here works there. */
const PAYLOAD_BYTES = 6 * 1024 * 1024;
const TIMEOUT_MS = 30_000;

const route = routerFor(endpoints);

async function bodyOf(request: IncomingMessage): Promise<Buffer> {
  const chunks: Buffer[] = [];
  let size = 0;
  // An oversized body is still read to its end, or the sender would see a broken connection and no reason.
  for await (const chunk of request) {
    size += chunk.length;
    if (size <= PAYLOAD_BYTES) chunks.push(chunk);
  }
  if (size > PAYLOAD_BYTES)
    throw tooLarge(`The request is larger than the limit of ${formatBytes(limits.requestBytes)}`);
  return Buffer.concat(chunks);
}

function decoded(path: string): string {
  try {
    return decodeURIComponent(path);
  } catch {
    throw invalid('The path has a broken percent-encoding');
  }
}

type Event = Omit<APIGatewayProxyEventV2, 'requestContext'> & {
  requestContext: Pick<APIGatewayProxyEventV2['requestContext'], 'routeKey' | 'stage' | 'timeEpoch'>;
};

async function eventOf(
  request: IncomingMessage,
  rawPath: string,
  rawQueryString: string,
  match: Match,
): Promise<Event> {
  const routeKey = `${match.contract.method} ${gatewayPath(match.contract)}`;
  const body = await bodyOf(request);
  return {
    version: '2.0',
    routeKey,
    rawPath,
    rawQueryString,
    headers: Object.fromEntries(
      Object.entries(request.headers).map(([name, value]) => [name, String(value)]),
    ),
    pathParameters: match.pathParameters,
    requestContext: { routeKey, stage: '$default', timeEpoch: Date.now() },
    body: body.length > 0 ? body.toString('base64') : undefined,
    isBase64Encoded: body.length > 0,
  };
}

function withTimeout<T>(work: Promise<T>): Promise<T> {
  return new Promise((resolve, reject) => {
    const timer = setTimeout(
      reject,
      TIMEOUT_MS,
      new Refusal(503, `The request took longer than ${TIMEOUT_MS / 1000} seconds`),
    );
    work.then(resolve, reject).finally(() => clearTimeout(timer));
  });
}

/** Answers a request under /api/ as API Gateway would: by one payload-2.0 event to one handler. */
export async function serveApi(
  host: Host,
  request: IncomingMessage,
  response: ServerResponse,
): Promise<void> {
  const [, path = '', query = ''] = /^([^?]*)\??(.*)$/s.exec(request.url ?? '') ?? [];
  const rawPath = decoded(path);
  const match = route(request.method ?? '', rawPath);
  if (!match) throw notFound(`There is no endpoint ${request.method} ${rawPath}`);

  const event = await eventOf(request, rawPath, query, match);
  const reply = (await withTimeout(invokeEndpoint(host, match.contract, event))) as Reply;
  if (Buffer.byteLength(JSON.stringify(reply)) > PAYLOAD_BYTES) {
    throw new Error(
      `The reply of ${match.contract.id} is larger than Lambda's ${formatBytes(PAYLOAD_BYTES)}`,
    );
  }
  for (const [name, value] of Object.entries(reply.headers ?? {})) response.setHeader(name, String(value));
  response.statusCode = reply.statusCode ?? 200;
  response.end(Buffer.from(reply.body ?? '', reply.isBase64Encoded ? 'base64' : 'utf8'));
}
