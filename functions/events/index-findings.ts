import type { Host } from '#functions/integrations/host.ts';
import { consume } from '#functions/middleware/worker.ts';
import { commit, retrying } from '#functions/store/commit.ts';
import { allOf } from '#functions/store/entity.ts';
import { findings, findingsOf, idLedgers } from '#functions/store/findings.ts';
import { enqueue } from '#functions/store/outbox.ts';
import { getProjects } from '#functions/store/projects.ts';
import { firstPageOf, MAX_PAGE_ENTRIES, rewriting, searchPages, startFor } from '#functions/store/search.ts';
import { FindingBrief } from '#shared/contracts/overview.ts';
import { workers } from '#shared/contracts/workers.ts';
import { isSame } from '#shared/domain/common/merge.ts';
import { idsFrom } from '#shared/domain/findings/display-id.ts';
import { isDismissed } from '#shared/domain/findings/finding.ts';

/** So that the pages that they make fit one transaction. */
const MOST_AT_ONCE = 2000;

const allFids = async (host: Host, pid: string) => (await allOf(findingsOf(host, pid))).map(({ fid }) => fid);

/** Brings up to date the page of the first of `fids`, which are in order. Returns those that are left to do. */
async function indexPage(host: Host, pid: string, fids: string[], ledger: Ledger): Promise<string[]> {
  const first = await firstPageOf(host, pid);
  if (first.entries.length > MAX_PAGE_ENTRIES) {
    // Format 1 kept all of a project's titles in this one record. They are paged afresh.
    await commit(host, [...rewriting(first, first, []), enqueue('search', { pid })]);
    return [];
  }
  const start = startFor(first, fids[0] ?? '');
  const next = Number(
    first.starts?.[start ? first.starts.indexOf(start) + 1 : 0] ?? Number.POSITIVE_INFINITY,
  );
  const own = fids.slice(0, MOST_AT_ONCE).filter((fid) => Number(fid) < next);
  const page = (start && (await searchPages.get(host, { pid, start }))) || first;

  // The page is read before the findings, so that of two workers the one with older reads fails.
  const fresh = await findings.getMany(
    host,
    own.map((fid) => ({ pid, fid })),
  );
  const entries = new Map(page.entries.map((entry) => [entry.fid, entry]));
  for (const fid of own) entries.delete(fid);
  for (const finding of fresh.filter((each) => !each.deleted && !isDismissed(each)))
    entries.set(finding.fid, FindingBrief.parse({ ...finding, ...ledger.idsOf(finding) }));
  const isCurrent =
    entries.size === page.entries.length && page.entries.every((old) => isSame(old, entries.get(old.fid)));
  if (!isCurrent) await commit(host, [...rewriting(first, page, [...entries.values()]), ...ledger.checks]);
  return fids.slice(own.length);
}

type Ledger = Awaited<ReturnType<typeof ledgerOf>>;

/** The display ids, and what holds a transaction to them. */
async function ledgerOf(host: Host, pid: string) {
  const ledger = await idLedgers.get(host, pid);
  return { idsOf: idsFrom(ledger), checks: [idLedgers.unchanged(ledger)] };
}

export const handler = consume(workers.indexFindings, {
  async work(host, { pid, fids }) {
    if ((await getProjects(host, [pid])).length === 0) return;
    let left = (fids ?? (await allFids(host, pid))).toSorted((a, b) => Number(a) - Number(b));
    await retrying(async () => {
      const ledger = await ledgerOf(host, pid);
      while (left.length > 0) left = await indexPage(host, pid, left, ledger);
    });
  },
});
