import { hashText } from '#functions/engines/similarity/hash.ts';
import type { Host } from '#functions/integrations/host.ts';
import { chunksOf } from './chunks.ts';
import { commit, MAX_WRITES, retrying } from './commit.ts';
import { allOf, entity } from './entity.ts';

/**
 * The similarity index is a hash table: each key's list lives in one of a fixed number of rows. So a source of
 * any size costs at most this many writes, and a key costs one read however many projects there are.
 */
export const SHARDS = 8192;
const PARTITIONS = 32;

interface Shard {
  shard: number;
  lists: [key: string, values: string[]][];
  rev: number;
}

const partitionOf = (shard: number) => `index#${shard % PARTITIONS}`;

const shards = entity<Shard, 'shard'>({
  table: 'sources',
  key: ({ shard }) => ({ pk: partitionOf(shard), sk: String(shard) }),
});

const shardOf = (key: string) => (hashText(key) >>> 0) % SHARDS;

const readShards = (host: Host, numbers: number[]) =>
  shards.getMany(
    host,
    numbers.map((shard) => ({ shard })),
  );

/** The lists of those keys that have one. */
export async function lookUp(host: Host, keys: Iterable<string>): Promise<Map<string, string[]>> {
  const wanted = new Set(keys);
  const found = new Map<string, string[]>();
  for (const numbers of chunksOf([...new Set([...wanted].map(shardOf))], 100))
    for (const { lists } of await readShards(host, numbers))
      for (const [key, values] of lists) if (wanted.has(key)) found.set(key, values);
  return found;
}

/** `change` edits a shard's lists in place, and says whether it did. Only those rows are written. */
async function edit(
  host: Host,
  numbers: number[],
  change: (lists: Map<string, string[]>, shard: number) => boolean,
): Promise<void> {
  for (const chunk of chunksOf(numbers, MAX_WRITES)) {
    await retrying(async () => {
      const stored = new Map((await readShards(host, chunk)).map((row) => [row.shard, row]));
      const writes = chunk.flatMap((shard) => {
        const { lists: before = [], rev = 0 } = stored.get(shard) ?? {};
        const lists = new Map(before);
        return change(lists, shard) ? shards.save({ shard, lists: [...lists], rev: rev + 1 }) : [];
      });
      await commit(host, writes);
    });
  }
}

export interface Posting {
  key: string;
  value: string;
  /** A list this long is crowded, and takes no more. */
  cap: number;
}

/** Adds values to keys' lists. Safe to repeat. */
export async function post(host: Host, postings: Iterable<Posting>): Promise<void> {
  const byShard = new Map<number, Posting[]>();
  for (const posting of postings) {
    const shard = shardOf(posting.key);
    if (!byShard.get(shard)?.push(posting)) byShard.set(shard, [posting]);
  }
  await edit(host, [...byShard.keys()], (lists, shard) => {
    let changed = false;
    for (const { key, value, cap } of byShard.get(shard) ?? []) {
      const values = lists.get(key) ?? [];
      if (values.length >= cap || values.includes(value)) continue;
      lists.set(key, [...values, value]);
      changed = true;
    }
    return changed;
  });
}

/** Takes some values off every list, and gives the keys that are left with none. It reads the whole index. */
export async function withdraw(host: Host, isDoomed: (value: string) => boolean): Promise<Set<string>> {
  const emptied = new Set<string>();
  for (let partition = 0; partition < PARTITIONS; partition++) {
    const rows = await allOf(shards.list(host, { pk: partitionOf(partition) }));
    const affected = rows.filter(({ lists }) => lists.some(([, values]) => values.some(isDoomed)));
    await edit(
      host,
      affected.map(({ shard }) => shard),
      (lists) => {
        for (const [key, values] of lists) {
          const left = values.filter((value) => !isDoomed(value));
          if (left.length > 0) lists.set(key, left);
          else if (lists.delete(key)) emptied.add(key);
        }
        return true;
      },
    );
  }
  return emptied;
}
