import type { Host } from '#functions/integrations/host.ts';
import type { FindingBrief } from '#shared/contracts/overview.ts';
import { chunksOf } from './chunks.ts';
import type { Write } from './commit.ts';
import { entity } from './entity.ts';
import { projectPartition, sortable } from './rows.ts';

/**
 * The titles of a run of a project's findings. A search reads a few of these and not every finding, and a save
 * rewrites only its own.
 */
export interface SearchPage {
  pid: string;
  /** The lowest fid that belongs here. The first page has none. */
  start?: string;
  /** On the first page: where each of the others starts, in order. */
  starts?: string[];
  entries: FindingBrief[];
  rev: number;
}

export const searchPages = entity<SearchPage, 'pid' | 'start'>({
  table: 'projects-findings',
  key: ({ pid, start }) => ({
    pk: projectPartition(pid),
    sk: start ? `search#${sortable(start)}` : 'search',
  }),
});

export const MAX_PAGE_ENTRIES = 48;
const SPLIT_ENTRIES = 32;

export const firstPageOf = async (host: Host, pid: string): Promise<SearchPage> =>
  (await searchPages.get(host, { pid })) ?? { pid, entries: [], rev: 0 };

/** The start of the page that a finding belongs on. */
export const startFor = ({ starts = [] }: SearchPage, fid: string) =>
  starts.findLast((start) => Number(start) <= Number(fid));

/** The writes that give `page` these entries. One that has grown too long is split. */
export function rewriting(first: SearchPage, page: SearchPage, entries: FindingBrief[]): Write[] {
  const sorted = entries.toSorted((a, b) => Number(a.fid) - Number(b.fid));
  const [kept = [], ...rest] = sorted.length > MAX_PAGE_ENTRIES ? chunksOf(sorted, SPLIT_ENTRIES) : [sorted];
  const added = rest.map((some) => ({ pid: page.pid, start: some[0]?.fid ?? '', entries: some, rev: 1 }));
  const starts = [...(first.starts ?? []), ...added.map(({ start }) => start)].sort(
    (a, b) => Number(a) - Number(b),
  );
  const saved = { ...page, entries: kept, rev: page.rev + 1 };
  if (page === first) return [{ ...saved, starts }, ...added].map(searchPages.save);
  return [
    ...[saved, ...added].map(searchPages.save),
    added.length > 0
      ? searchPages.save({ ...first, starts, rev: first.rev + 1 })
      : searchPages.unchanged(first),
  ];
}

/** The entries of each of these projects that has any, oldest first. */
export async function searchEntriesOf(host: Host, pids: string[]) {
  const firsts = await searchPages.getMany(
    host,
    pids.map((pid) => ({ pid })),
  );
  const others = await searchPages.getMany(
    host,
    firsts.flatMap(({ pid, starts = [] }) => starts.map((start) => ({ pid, start }))),
  );
  return firsts.map(({ pid, entries }) => ({
    pid,
    entries: [...entries, ...others.flatMap((page) => (page.pid === pid ? page.entries : []))],
  }));
}
