import { randomBytes } from 'node:crypto';
import { createWriteStream } from 'node:fs';
import { pipeline } from 'node:stream/promises';
import { setTimeout as sleep } from 'node:timers/promises';
import { createClient } from '#shared/contracts/client.ts';
import type { BodyOf } from '#shared/contracts/endpoint.ts';
import { type RunnerEnvironment, runnerApi } from '#shared/contracts/runner.ts';
import { NoResponse, Refusal } from '#shared/domain/common/refusal.ts';
import type { CheckOutput } from '#shared/domain/tasks/check-result.ts';

/** About a minute in all. */
const RETRY_DELAYS_MS = [250, 500, 1000, 2000, 4000, 8000, 15_000, 30_000];
const CALL_TIME_LIMIT_MS = 35_000;
const TRANSFER_TIME_LIMIT_MS = 15 * 60_000;

const mayPass = (error: unknown) =>
  !(error instanceof Refusal) || error instanceof NoResponse || error.status === 429 || error.status >= 500;

async function withRetries<T>(timeLimitMs: number, attempt: (signal: AbortSignal) => Promise<T>): Promise<T> {
  for (const delay of RETRY_DELAYS_MS) {
    try {
      return await attempt(AbortSignal.timeout(timeLimitMs));
    } catch (error) {
      if (!mayPass(error)) throw error;
      await sleep(delay);
    }
  }
  return attempt(AbortSignal.timeout(timeLimitMs));
}

/**
 * All that a runner says to the server, each call retried through passing faults. `onDismissed` is called
 * when the token is refused, which means that the job is over or has gone to another runner.
 */
export function jobApi(environment: RunnerEnvironment, onDismissed: (reason: string) => void) {
  const { ASSAY_API_URL, ASSAY_JOB_ID: jid, ASSAY_JOB_TOKEN } = environment;
  const clientWith = (token: string) =>
    createClient({ baseUrl: ASSAY_API_URL.replace(/\/$/, ''), token: () => token });
  const token = randomBytes(32).toString('base64url');
  const { call } = clientWith(token);

  const ask = <T>(attempt: (signal: AbortSignal) => Promise<T>) =>
    withRetries(CALL_TIME_LIMIT_MS, attempt).catch((error: unknown) => {
      if (error instanceof Refusal && (error.status === 401 || error.status === 403))
        onDismissed(error.message);
      throw error;
    });

  const transfer = (url: string, request: RequestInit, receive: (response: Response) => Promise<unknown>) =>
    withRetries(TRANSFER_TIME_LIMIT_MS, async (signal) => {
      const response = await fetch(new URL(url, ASSAY_API_URL), { ...request, signal });
      if (!response.ok)
        throw new Refusal(response.status, `Storage answered ${response.status} ${response.statusText}`);
      await receive(response);
    });

  return {
    start: () =>
      ask((signal) =>
        clientWith(ASSAY_JOB_TOKEN).call(runnerApi.start, { params: { jid }, body: { token }, signal }),
      ),

    inputs: () => ask((signal) => call(runnerApi.inputs, { params: { jid }, signal })),

    report: (tid: string, body: BodyOf<typeof runnerApi.status>) =>
      ask((signal) => call(runnerApi.status, { params: { jid, tid }, body, signal })),

    appendLog: (tid: string, body: BodyOf<typeof runnerApi.logs>) =>
      ask((signal) => call(runnerApi.logs, { params: { jid, tid }, body, signal })),

    download: (url: string, file: string) =>
      transfer(url, {}, ({ body }) => pipeline(body ?? [], createWriteStream(file))),

    async upload(tid: string, output: CheckOutput): Promise<void> {
      const body = new Blob([JSON.stringify(output)]);
      const { url } = await ask((signal) =>
        call(runnerApi.resultUrl, { params: { jid, tid }, body: { size: body.size }, signal }),
      );
      await transfer(url, { method: 'PUT', body }, (response) => response.arrayBuffer());
    },
  };
}

export type JobApi = ReturnType<typeof jobApi>;
