import type { Host } from '#functions/integrations/host.ts';
import { startOfRebuild } from '#functions/services/stats/rebuild.ts';
import { commit, retrying } from '#functions/store/commit.ts';
import { lists, projectsOn, relist } from '#functions/store/project-lists.ts';
import { getProjects, projects } from '#functions/store/projects.ts';
import { getQuotes, quotes, quotesOn } from '#functions/store/quotes.ts';
import { statusAtStage, withStatus } from '#shared/domain/projects/project-rules.ts';
import { AUTOMATIC } from '#shared/domain/quotes/quote-notices.ts';
import { isQuoteClosed } from '#shared/domain/quotes/quote-status.ts';
import { continuesDeal } from '#shared/domain/quotes/requote.ts';

/** Format 1 did not note who replaced a quote that was already closed. The newest requote carries the deal on. */
async function linkDeals(host: Host): Promise<void> {
  for await (const { record } of quotesOn(host, [lists.all])()) {
    await retrying(async () => {
      const unlinked = (await getQuotes(host, record.requotes)).filter(
        (old) => !old.requotedBy && isQuoteClosed(old.status) && continuesDeal(old),
      );
      await commit(
        host,
        unlinked.map((old) => ({ ...quotes.put({ ...old, requotedBy: record.qid }), expect: old.rev })),
      );
    });
  }
}

/** It left finished incidents open, projects with no unit on no lead's list, and archived ones off the schedule. */
async function refileProjects(host: Host): Promise<void> {
  for await (const { record } of projectsOn(host, [lists.all])()) {
    if (record.stage !== 'finished' && record.bu.length > 0 && record.status !== 'archived') continue;
    await retrying(async () => {
      for (const before of await getProjects(host, [record.pid])) {
        const after = withStatus(before, statusAtStage(before), before.updated);
        await commit(host, [{ ...projects.put(after), expect: before.rev }, ...relist(undefined, after)]);
      }
    });
  }
}

/** Brings quotes and projects to what the statistics now count, and has those counted again. */
export async function recountBusiness(host: Host): Promise<void> {
  await linkDeals(host);
  await refileProjects(host);
  await retrying(async () => commit(host, (await startOfRebuild(host, AUTOMATIC)).writes));
}
