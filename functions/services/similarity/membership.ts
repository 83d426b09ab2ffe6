import { mayBeNear, type Print, signatureOf } from '#functions/engines/similarity/minhash.ts';
import type { Host } from '#functions/integrations/host.ts';
import { type Write, write } from '#functions/store/commit.ts';
import { Purged } from '#functions/store/fences.ts';
import { lookUp, type Posting, post, withdraw } from '#functions/store/postings.ts';
import { indexMembers } from '#functions/store/similarity.ts';

/**
 * A function is found in two steps: a MinHash band lists the distinct functions that have it, and a function's
 * key lists the projects. So a hundred verbatim copies take one place in a band, and crowd out no variant.
 */
export interface Shelf {
  /** Keeps its keys apart from the other shelves'. */
  prefix: string;
  variants: number;
  projects: number;
}

export const shelves = {
  // An exposure search must miss no project, so these caps only bound a row's size.
  code: { prefix: '', variants: 500, projects: 5000 },
  bytecode: { prefix: 'b', variants: 30, projects: 30 },
  flaws: { prefix: 'f', variants: 500, projects: 30 },
} satisfies Record<string, Shelf>;

/** A band lists each function as its key and its sketch. */
const variantIn = (value: string) => value.split(' ') as [key: string, sketch?: string];

export function* postingsOf(shelf: Shelf, pid: string, prints: Iterable<Print>): Generator<Posting> {
  const seen = new Set<string>();
  for (const print of prints) {
    const key = shelf.prefix + print.key;
    if (seen.has(key)) continue;
    seen.add(key);
    yield { key, value: pid, cap: shelf.projects };
    const { bands, sketch } = signatureOf(print.shingles);
    for (const band of bands)
      yield { key: shelf.prefix + band, value: `${key} ${sketch}`, cap: shelf.variants };
  }
}

/** For each print, the projects that may hold it or something like it. Two rounds of reads, whatever their number. */
export async function holdersOf(host: Host, shelf: Shelf, prints: readonly Print[]): Promise<Set<string>[]> {
  const signed = prints.map(({ key, shingles }) => ({ key, ...signatureOf(shingles) }));
  const variants = await lookUp(
    host,
    signed.flatMap(({ bands }) => bands.map((band) => shelf.prefix + band)),
  );
  const keys = signed.map(({ key, bands, sketch }) => [
    shelf.prefix + key,
    ...bands
      .flatMap((band) => variants.get(shelf.prefix + band) ?? [])
      .map(variantIn)
      .filter(([, theirs = sketch]) => mayBeNear(sketch, theirs))
      .map(([variant]) => variant),
  ]);
  const holders = await lookUp(host, keys.flat());
  return keys.map((some) => new Set([...new Set(some)].flatMap((key) => holders.get(key) ?? [])));
}

/** Takes a project's postings out of the index, and the bands of functions that no other project has. */
async function withdrawProject(host: Host, pid: string): Promise<void> {
  const unheld = await withdraw(host, (value) => value === pid);
  if (unheld.size > 0) await withdraw(host, (value) => unheld.has(variantIn(value)[0]));
}

export async function leaveIndex(host: Host, pid: string): Promise<void> {
  if (await indexMembers.get(host, { pid })) await withdrawProject(host, pid);
}

/** Posts a project's fingerprints, then the entry that they lead to. Safe to repeat. */
export async function joinIndex(host: Host, pid: string, postings: Iterable<Posting>, entry: Write) {
  await write(host, [indexMembers.put({ pid })]);
  await post(host, postings);
  await write(host, [entry]).catch(async (error: unknown) => {
    // The shards belong to no project, so no fence kept these postings out of them.
    if (error instanceof Purged) await withdrawProject(host, pid);
    throw error;
  });
}
