import { readdir, readFile } from 'node:fs/promises';
import { setTimeout as sleep } from 'node:timers/promises';
import { formatBytes } from '#shared/domain/common/limits.ts';
import { runProgram } from './process.ts';

/** What a sandboxed command may use in all, with whatever it starts. */
export interface Quota {
  processes: number;
  diskBytes: number;
}

const PAUSE_MS = 1000;

async function familySize(ancestor: number): Promise<number> {
  const children = new Map<number, number[]>();
  for (const pid of (await readdir('/proc')).map(Number).filter(Boolean)) {
    const stat = await readFile(`/proc/${pid}/stat`, 'utf8').catch(() => '');
    // The parent comes after the program's name, which may hold anything.
    const parent = Number(stat.slice(stat.lastIndexOf(')')).split(' ')[2]);
    children.set(parent, [...(children.get(parent) ?? []), pid]);
  }
  const family = new Set([ancestor]);
  for (const pid of family) for (const child of children.get(pid) ?? []) family.add(child);
  return family.size;
}

async function bytesIn(folder: string, signal: AbortSignal): Promise<number> {
  let bytes = 0;
  const onOutput = (line: string) => (bytes = Number.parseInt(line, 10) * 1024);
  // It fails when a file goes while it counts, and still prints the total.
  await runProgram('du', ['-sk', folder], { name: 'du', timeLimitMs: 60_000, signal, onOutput }).catch(
    () => {},
  );
  return bytes;
}

/**
 * Watches a command until `signal` ends the watch, or it passes its quota. Then it says which part that was.
 * Without privileges, Linux can't limit a folder's size, and its limit on processes doesn't bind root.
 */
export async function excessOf(pid: number, work: string, quota: Quota, signal: AbortSignal) {
  while (await sleep(PAUSE_MS, true, { signal }).catch(() => false)) {
    if ((await familySize(pid)) > quota.processes) return `${quota.processes} processes`;
    if ((await bytesIn(work, signal)) > quota.diskBytes) return `${formatBytes(quota.diskBytes)} of files`;
  }
  return undefined;
}
