import { createWriteStream } from 'node:fs';
import { pipeline } from 'node:stream/promises';
import type { z } from 'zod';
import { isRecord } from '#shared/domain/common/fields.ts';
import { formatBytes, limits } from '#shared/domain/common/limits.ts';
import { invalid, Refusal, tooLarge } from '#shared/domain/common/refusal.ts';

/** A service that may well answer later. `waitSeconds` is how long it asked to be left alone. */
export class Unavailable extends Refusal {
  constructor(
    reason: string,
    readonly waitSeconds?: number,
  ) {
    super(503, reason);
  }
}

export interface Service {
  /** For messages. They never hold a URL, which may hold a key. */
  name: string;
  base: string;
  /** Other addresses that it may redirect to. */
  mirrors?: string[];
  /** Sent to the origin of `base` alone. A renamed repository redirects within it, and an archive out of it. */
  token?: string;
  /** The statuses by which it says that it has no such thing, where they are not a code host's. */
  absent?: number[];
}

export interface Answer<T> {
  body: T;
  /** The query of the next page. Only the query is taken, so a `Link` header can't lead elsewhere. */
  next?: string;
}

/** 409 is an empty repository, and 422 a ref that names no commit. */
const ABSENT = [403, 404, 409, 422];
const MAX_REDIRECTS = 5;
const ASK_SECONDS = 12;
const DOWNLOAD_SECONDS = 600;
const MAX_ANSWER_BYTES = 64 * 1024 * 1024;

/** GitHub throttles with 403 or 429, and without a hint one is to wait a minute. */
async function rateLimitWait(response: Response): Promise<number | undefined> {
  const { status, headers } = response;
  if (status !== 403 && status !== 429) return undefined;
  const until = (time: number) =>
    Number.isNaN(time) ? 60 : Math.max(0, Math.ceil((time - Date.now()) / 1000));
  const either = (name: string) => headers.get(`x-${name}`) ?? headers.get(name);

  const after = headers.get('retry-after');
  if (after) return /^\d+$/.test(after) ? Number(after) : until(Date.parse(after));
  if (either('ratelimit-remaining') === '0')
    return until(Number(either('ratelimit-reset') ?? Number.NaN) * 1000);
  return status === 429 || /rate limit/i.test(await response.text()) ? 60 : undefined;
}

/** Undefined for what doesn't exist, or isn't ours to see. */
async function accepted(
  { name, absent = ABSENT }: Service,
  response: Response,
): Promise<Response | undefined> {
  const { ok, status } = response;
  if (ok) return response;
  const wait = await rateLimitWait(response);
  if (!response.bodyUsed) await response.body?.cancel();
  if (wait !== undefined)
    throw new Unavailable(`${name}'s rate limit is used up for the next ${wait} s`, wait);
  if (absent.includes(status)) return undefined;
  if (status === 401) throw invalid(`${name} did not accept the token. It may have expired`);
  if (status >= 500 || status === 408) throw new Unavailable(`${name} answered with HTTP ${status}`);
  throw invalid(`${name} answered with HTTP ${status}`);
}

async function open(service: Service, path: string, signal: AbortSignal): Promise<Response | undefined> {
  const { name, base, mirrors = [], token } = service;
  const origins = [base, ...mirrors].map((address) => new URL(address).origin);
  let url = new URL(base + path);
  for (let redirects = 0; redirects <= MAX_REDIRECTS; redirects++) {
    const response = await fetch(url, {
      headers: {
        'user-agent': 'assay',
        ...(token && url.origin === origins[0] && { authorization: `Bearer ${token}` }),
      },
      redirect: 'manual',
      // GitLab answers 406 for an archive in the default mode.
      mode: 'same-origin',
      signal,
    });
    const location = response.status >= 300 && response.status < 400 && response.headers.get('location');
    if (!location) return accepted(service, response);
    await response.body?.cancel();
    url = new URL(location, url);
    if (!origins.includes(url.origin))
      throw invalid(`${name} redirected to ${url.host}, which is not among the hosts that Assay may call`);
  }
  throw invalid(`${name} redirected more than ${MAX_REDIRECTS} times`);
}

/** An error of `fetch` may quote a header or the URL, so only its code is passed on. */
function blameNetwork({ name }: Service, error: unknown): unknown {
  if (!(error instanceof Error) || error instanceof Refusal || 'syscall' in error) return error;
  if (error.name === 'TimeoutError') return new Unavailable(`${name} took too long to answer`);
  const code = isRecord(error.cause) && typeof error.cause.code === 'string' ? ` (${error.cause.code})` : '';
  return new Unavailable(`The connection to ${name} failed${code}`);
}

async function* limited(service: Service, { body }: Response, maxBytes: number) {
  let bytes = 0;
  for await (const chunk of body ?? []) {
    bytes += chunk.length;
    if (bytes > maxBytes)
      throw tooLarge(`${service.name} sent more than the limit of ${formatBytes(maxBytes)}`);
    yield chunk;
  }
}

export async function getBytes(service: Service, path: string): Promise<Answer<Buffer> | undefined> {
  try {
    const response = await open(service, path, AbortSignal.timeout(ASK_SECONDS * 1000));
    if (!response) return undefined;
    const chunks: Uint8Array[] = [];
    for await (const chunk of limited(service, response, MAX_ANSWER_BYTES)) chunks.push(chunk);
    const next = /<[^>?]*(\?[^>]*)>; *rel="next"/.exec(response.headers.get('link') ?? '')?.[1];
    return { body: Buffer.concat(chunks), next };
  } catch (error) {
    throw blameNetwork(service, error);
  }
}

/** Undefined for text that is not JSON. */
export function jsonIn(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

export async function getJson<T>(service: Service, path: string, schema: z.ZodType<T>) {
  const answer = await getBytes(service, path);
  if (!answer) return undefined;
  const { success, data } = schema.safeParse(jsonIn(answer.body.toString()));
  // Usually a maintenance page, or a proxy's.
  if (!success) throw new Unavailable(`${service.name} sent an answer that Assay can't read`);
  return { body: data, next: answer.next };
}

/** Saves an archive as `file`, and says whether there was one. */
export async function download(service: Service, path: string, file: string): Promise<boolean> {
  try {
    const response = await open(service, path, AbortSignal.timeout(DOWNLOAD_SECONDS * 1000));
    if (response)
      await pipeline(limited(service, response, limits.packedSourceBytes), createWriteStream(file));
    return response !== undefined;
  } catch (error) {
    throw blameNetwork(service, error);
  }
}
