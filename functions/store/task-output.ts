import type { Host } from '#functions/integrations/host.ts';
import { describeIssues } from '#shared/domain/common/issues.ts';
import { invalid, notFound } from '#shared/domain/common/refusal.ts';
import { CheckOutput, type CheckResults } from '#shared/domain/tasks/check-result.ts';
import type { Task } from '#shared/domain/tasks/task.ts';
import { sortable } from './rows.ts';

type TaskId = Pick<Task, 'pid' | 'tid'>;

const logPrefix = ({ pid, tid }: TaskId) => `${pid}/${tid}/log/`;

export const appendLog = (
  host: Host,
  task: TaskId,
  at: { attempt: number; sequence: number },
  lines: string[],
) =>
  host.blobs.put(
    'results',
    `${logPrefix(task)}${at.attempt}-${sortable(at.sequence)}`,
    JSON.stringify(lines),
  );

/** Adds what the server did to complete a check, after all that its runners wrote. A repeat replaces it. */
export const closeLog = (host: Host, task: TaskId, lines: string[]) =>
  host.blobs.put('results', `${logPrefix(task)}server`, JSON.stringify(lines));

/** The end of a log tells most, so a log too long for a reply loses its start. */
const MAX_LOG_BYTES = 2 * 1024 * 1024;

export async function readLog(host: Host, task: TaskId): Promise<string[]> {
  const keys = await host.blobs.list('results', logPrefix(task));
  const parts: string[][] = [];
  let bytes = 0;
  while (keys.length > 0 && bytes < MAX_LOG_BYTES) {
    const blobs = await Promise.all(keys.splice(-20).map((key) => host.blobs.get('results', key)));
    for (const blob of blobs.reverse()) {
      if (!blob || bytes >= MAX_LOG_BYTES) continue;
      bytes += blob.length;
      parts.unshift(JSON.parse(new TextDecoder().decode(blob)));
    }
  }
  return [...(bytes >= MAX_LOG_BYTES ? ['(Earlier lines are left out.)'] : []), ...parts.flat()];
}

/** What the runner hands in. The server completes it into the task's output, which no runner can touch. */
export const uploadKey = ({ pid, tid }: TaskId) => `${pid}/${tid}/upload.json`;

const outputKey = ({ pid, tid }: TaskId) => `${pid}/${tid}/output.json`;

export const saveOutput = (host: Host, task: TaskId, results: CheckResults) =>
  host.blobs.put('results', outputKey(task), JSON.stringify(results));

export async function readOutput(host: Host, task: TaskId): Promise<CheckResults> {
  const blob = await host.blobs.get('results', outputKey(task));
  if (!blob) throw notFound('The task has no results');
  return JSON.parse(new TextDecoder().decode(blob));
}

/** The runner handles untrusted code, so what it uploads is validated. */
export async function readUpload(host: Host, task: TaskId): Promise<CheckOutput> {
  const blob = await host.blobs.get('results', uploadKey(task));
  if (!blob) throw invalid('The runner uploaded no results');
  let json: unknown;
  try {
    json = JSON.parse(new TextDecoder().decode(blob));
  } catch {
    throw invalid("The runner's results are not JSON");
  }
  const { data, error } = CheckOutput.safeParse(json);
  if (error) throw invalid(`The runner's results are malformed. ${describeIssues(error.issues)}`);
  return data;
}
