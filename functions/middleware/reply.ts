import { promisify } from 'node:util';
import { gzip } from 'node:zlib';
import type { APIGatewayProxyEventV2, APIGatewayProxyStructuredResultV2 as Result } from 'aws-lambda';
import type { Endpoint } from '#shared/contracts/endpoint.ts';
import { NEXT_CURSOR_HEADER, Page } from '#shared/contracts/paging.ts';
import { isRecord } from '#shared/domain/common/fields.ts';
import { describeIssues } from '#shared/domain/common/issues.ts';

const NO_STORE = { 'cache-control': 'no-store' };

export const jsonReply = (
  statusCode: number,
  body: unknown,
  headers: Record<string, string> = {},
): Result => ({
  statusCode,
  headers: { ...NO_STORE, 'content-type': 'application/json; charset=utf-8', ...headers },
  body: JSON.stringify(body),
});

/** What the handler of a `file` endpoint returns. */
export type FileReply = { url: string } | 'not-ready';

function fileReply(file: FileReply): Result {
  if (file === 'not-ready') return jsonReply(202, { status: 'rendering' }, { 'retry-after': '1' });
  return { statusCode: 302, headers: { ...NO_STORE, location: file.url } };
}

function only(fields: string[], value: unknown): unknown {
  if (Array.isArray(value)) return value.map((item) => only(fields, item));
  return isRecord(value)
    ? Object.fromEntries(Object.entries(value).filter(([name]) => fields.includes(name)))
    : value;
}

/** A handler's result as a reply. It passes through the contract's schema, so no stored extra can leak. */
export function replyOf({ response }: Endpoint, result: unknown, query: unknown): Result {
  if (!response) return { statusCode: 204, headers: NO_STORE };
  if (response === 'file') return fileReply(result as FileReply);

  const { data, error } = response.safeParse(result instanceof Page ? result.items : result);
  if (error) throw new Error(`The reply breaks its contract. ${describeIssues(error.issues)}`);
  const fields = isRecord(query) && Array.isArray(query.fields) ? query.fields : [];
  const cursor = result instanceof Page && result.cursor;
  return jsonReply(
    200,
    fields.length > 0 ? only(fields, data) : data,
    cursor ? { [NEXT_CURSOR_HEADER]: cursor } : {},
  );
}

const COMPRESS_FROM = 512 * 1024;

/** Lambda returns at most 6 MB, which thousands of findings pass unless they are compressed. */
export async function compressed(reply: Result, { headers }: APIGatewayProxyEventV2): Promise<Result> {
  if (!reply.body || reply.body.length < COMPRESS_FROM || !headers['accept-encoding']?.includes('gzip'))
    return reply;
  return {
    ...reply,
    headers: { ...reply.headers, 'content-encoding': 'gzip' },
    body: (await promisify(gzip)(reply.body, { level: 1 })).toString('base64'),
    isBase64Encoded: true,
  };
}
