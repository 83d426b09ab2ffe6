import type { Host } from '#functions/integrations/host.ts';
import type { Cause } from '#functions/services/projects/save-project.ts';
import { attachSources, automaticJob } from '#functions/services/sources/attach-sources.ts';
import { commit, retrying, type Write } from '#functions/store/commit.ts';
import { getQuote } from '#functions/store/quotes.ts';
import { isSame } from '#shared/domain/common/merge.ts';
import type { Principal } from '#shared/domain/people/people.ts';
import type { Quote } from '#shared/domain/quotes/quote.ts';
import { selectedSources } from '#shared/domain/sources/source.ts';
import { quoteWrites } from './save-quote.ts';

const baseNames = ({ bases }: Quote) => bases.map(({ base }) => base);

/** Which lines are new depends on the base projects. A newly selected source is counted anyway. */
async function recounts(host: Host, before: Quote | undefined, after: Quote): Promise<Write[]> {
  if (!before || isSame(baseNames(before), baseNames(after))) return [];
  const counted = new Set(selectedSources(before.sources).map(({ sid }) => sid));
  const kept = selectedSources(after.sources).filter(({ sid }) => counted.has(sid));
  return (await Promise.all(kept.map((source) => automaticJob(host, after, source)))).flat();
}

/** Commits a quote with all that follows from its change, and with the writes in `also`. */
export async function commitQuote(
  host: Host,
  user: Principal,
  before: Quote | undefined,
  draft: Quote,
  { also = [], ...cause }: Partial<Cause> & { also?: Write[] } = {},
) {
  const sourceWrites = [
    ...(await attachSources(host, user, before, draft)),
    ...(await recounts(host, before, draft)),
  ];
  const { quote, writes } = await quoteWrites(host, before, draft, { user: user.email, ...cause });
  await commit(host, [...writes, ...sourceWrites, ...also]);
  return quote;
}

/** Applies `edit` to the quote as it stands, again and again until no other writer gets in between. */
export const changeQuote = (
  host: Host,
  user: Principal,
  qid: string,
  edit: (quote: Quote) => Quote,
  cause?: Partial<Cause>,
) =>
  retrying(async () => {
    const before = await getQuote(host, qid);
    return commitQuote(host, user, before, edit(before), cause);
  });
