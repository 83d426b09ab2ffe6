import type { Host } from '#functions/integrations/host.ts';
import { quoteTotals, quoteWrites } from '#functions/services/quotes/save-quote.ts';
import { scopeOf } from '#functions/services/sources/scope.ts';
import { recount } from '#functions/services/stats/recount.ts';
import type { Write } from '#functions/store/commit.ts';
import { projects } from '#functions/store/projects.ts';
import { quotes } from '#functions/store/quotes.ts';
import { revise } from '#shared/domain/common/merge.ts';
import { type Engagement, idOf, isQuote } from '#shared/domain/projects/engagement.ts';
import { attendedNow } from '#shared/domain/quotes/quote-notices.ts';
import { totalLoc } from '#shared/domain/sources/scope.ts';
import { type Source, selectedSources } from '#shared/domain/sources/source.ts';
import { type Cause, projectWrites } from './save-project.ts';

interface Saved {
  engagement: Engagement;
  writes: Write[];
}

/** A project or a quote with other sources, and the writes that store it. */
export async function withSources(
  host: Host,
  before: Engagement,
  sources: Source[],
  cause: Cause,
): Promise<Saved> {
  if (isQuote(before)) {
    const { quote, writes } = await quoteWrites(host, before, { ...before, sources }, cause);
    return { engagement: quote, writes };
  }
  const { project, writes } = await projectWrites(host, before, { ...before, sources }, cause);
  return { engagement: project, writes };
}

/** A project or a quote with the totals of its scope as it is now, and the writes that store it. */
export async function recounted(host: Host, before: Engagement): Promise<Saved> {
  const scope = await scopeOf(host, idOf(before), selectedSources(before.sources));
  if (isQuote(before)) {
    const quote = revise(before, attendedNow({ ...before, ...quoteTotals(scope) }));
    return { engagement: quote, writes: [quotes.save(quote)] };
  }
  const project = revise(before, { ...before, loc: totalLoc(scope) });
  return { engagement: project, writes: [projects.save(project), recount.project(project.pid)] };
}
