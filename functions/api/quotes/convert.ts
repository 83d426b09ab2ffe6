import { randomUUID } from 'node:crypto';
import type { Host } from '#functions/integrations/host.ts';
import { handle } from '#functions/middleware/endpoint.ts';
import { checkNewProject } from '#functions/services/projects/change-project.ts';
import { projectWrites } from '#functions/services/projects/save-project.ts';
import { quoteWrites } from '#functions/services/quotes/save-quote.ts';
import { attachSources } from '#functions/services/sources/attach-sources.ts';
import { inheritedMounts } from '#functions/services/sources/mounts.ts';
import { copyScope, scopeOf } from '#functions/services/sources/scope.ts';
import { commit, retrying } from '#functions/store/commit.ts';
import { deleteRows, projectPartition } from '#functions/store/partitions.ts';
import { getProject } from '#functions/store/projects.ts';
import { getQuote } from '#functions/store/quotes.ts';
import { quoteApi, type Staffing } from '#shared/contracts/quote.ts';
import { invalid, Refusal } from '#shared/domain/common/refusal.ts';
import { may } from '#shared/domain/people/access.ts';
import type { Principal } from '#shared/domain/people/people.ts';
import { languagesIn } from '#shared/domain/projects/project-options.ts';
import type { Quote } from '#shared/domain/quotes/quote.ts';
import { projectFrom, withQuoteStatus } from '#shared/domain/quotes/quote-rules.ts';
import { selectedSources } from '#shared/domain/sources/source.ts';

/**
 * A scope can outgrow a transaction, so it is copied first, under a pid that nobody knows yet. One transaction
 * then makes the project and closes the quote, provided that the quote has not changed meanwhile.
 */
async function convert(host: Host, user: Principal, quote: Quote, staffing: Staffing) {
  const pid = randomUUID();
  const scope = await scopeOf(host, quote.qid, selectedSources(quote.sources));
  const language = languagesIn(scope.filter(({ selected }) => selected));
  const draft = { ...projectFrom(quote, pid, user.email), language, ...staffing };
  await checkNewProject(host, user, draft);
  try {
    await copyScope(host, quote.qid, pid);
    const details = `Converted from the quote ${quote.name}`;
    const { project, writes } = await projectWrites(host, undefined, draft, { user: user.email, details });
    const converted = { ...withQuoteStatus(quote, 'converted', user.email), convertedTo: pid };
    const closing = await quoteWrites(host, quote, converted, { user: user.email, action: 'convert' });
    await commit(host, [
      ...writes,
      ...closing.writes,
      ...(await attachSources(host, user, undefined, project)),
      ...(await inheritedMounts(host, quote.qid, project, user.email)),
    ]);
    return project;
  } catch (error) {
    // After any other error, such as a timeout, the transaction may have gone through.
    if (error instanceof Refusal) await deleteRows(host, 'projects', projectPartition(pid));
    throw error;
  }
}

export const handler = handle(quoteApi.convert, ({ host, user, params: { qid }, body }) =>
  retrying(async () => {
    const quote = await getQuote(host, qid);
    if (quote.convertedTo) {
      const project = await getProject(host, quote.convertedTo);
      // Seeing a quote gives no sight of its project, so an outsider learns only what the quote gave it.
      return may(user, 'view', project) ? project : projectFrom(quote, project.pid, project.creator);
    }
    if (quote.status !== 'onboarded') throw invalid('status: Only an onboarded quote can be converted');
    return convert(host, user, quote, body);
  }),
);
