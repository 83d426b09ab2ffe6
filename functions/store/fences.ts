import { randomInt } from 'node:crypto';
import type { Blobs } from '#functions/integrations/blobs.ts';
import type { Host } from '#functions/integrations/host.ts';
import { type Bucket, compartments } from '#shared/contracts/resources.ts';
import { Refusal } from '#shared/domain/common/refusal.ts';
import type { Write } from './commit.ts';
import { getRow } from './reads.ts';
import { hashOf, projectPartition, type Stored } from './rows.ts';

// A purge first puts a fence round the project's id, and every write under that id checks for one. So a request or
// worker that was under way can't put anything back. The fence's `rev` is a time: it stops whoever started by then.

const { table, prefix } = compartments.fences;

/** DynamoDB cancels transactions that meet on one row, even just to check it. So each checks one of several copies. */
const COPIES = 16;

/** A fence stays for good, and a pid may be a client's name. */
const keyOf = (pid: string, copy: number) => ({ pk: prefix + hashOf(pid), sk: String(copy) });

export class Purged extends Refusal {
  constructor(readonly pid: string) {
    super(404, 'Project Unknown');
  }
}

const fencing = (pid: string, raised: number, until: number): Write[] =>
  Array.from({ length: COPIES }, (_, copy) => ({
    table,
    put: { key: keyOf(pid, copy), indexes: {}, rev: until, json: JSON.stringify({ raised }) },
  }));

/** Stops every writer under this id. */
export const raiseFence = (pid: string) => fencing(pid, Date.now(), Number.MAX_SAFE_INTEGER);

/** Lets a new project or quote have a purged id. Those who started before the purge are still stopped. */
export async function openFence(host: Host, pid: string): Promise<Write[]> {
  const data = (await getRow(host, table, keyOf(pid, 0)))?.data?.S;
  if (!data) return [];
  const { raised }: { raised: number } = JSON.parse(data);
  return fencing(pid, raised, raised);
}

export async function isFenced(host: Host, pid: string, started = host.started ?? Date.now()) {
  return Number((await getRow(host, table, keyOf(pid, 0)))?.rev?.N) >= started;
}

/** The project or quote that a row belongs to, which its key or one of its index keys names. */
export function ownerOfRow({ key, indexes }: Stored): string | undefined {
  const start = projectPartition('');
  return [key, ...Object.values(indexes)].find((some) => some?.pk.startsWith(start))?.pk.slice(start.length);
}

export const ownersOf = (writes: readonly Write[]) => [
  ...new Set(writes.flatMap((write) => ('put' in write && ownerOfRow(write.put)) || [])),
];

/** What a transaction must check, so that none of `writes` lands behind a fence. */
export const fenceChecks = ({ started = Date.now() }: Host, writes: readonly Write[]): Write[] =>
  ownersOf(writes).map((pid) => ({
    table,
    check: keyOf(pid, randomInt(COPIES)),
    expect: { absentOrBelow: started },
    orElse: () => new Purged(pid),
  }));

/** Where the packs of the code that was uploaded to a project are. */
export const uploadedPacks = (pid: string) => `client-projects/upload/${pid}/`;

export function ownerOfBlob(bucket: Bucket, key: string): string | undefined {
  if (bucket === 'overflow') return undefined;
  if (bucket !== 'sources') return key.split('/')[0];
  const pid = key.split('/')[2] ?? '';
  return key.startsWith(uploadedPacks(pid)) ? pid : undefined;
}

/** A blob can't join a transaction. So it is written, and then taken back if a purge has begun. */
export async function keepUnlessPurged(host: Host, bucket: Bucket, key: string, started?: number) {
  const pid = ownerOfBlob(bucket, key);
  if (!pid || !(await isFenced(host, pid, started))) return;
  await host.blobs.delete(bucket, [key]);
  throw new Purged(pid);
}

export const fencedBlobs = (host: Host): Blobs =>
  new Proxy(host.blobs, {
    get: (blobs, method: keyof Blobs) =>
      method === 'put' || method === 'putFile'
        ? async (bucket: Bucket, key: string, content: string) => {
            await blobs[method](bucket, key, content);
            await keepUnlessPurged(host, bucket, key);
          }
        : blobs[method],
  });
