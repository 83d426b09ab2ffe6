import { forbidden, invalid } from '#shared/domain/common/refusal.ts';
import type { Principal } from '#shared/domain/people/people.ts';
import type { Quote } from '#shared/domain/quotes/quote.ts';
import { newQuote, overrideQuote } from '#shared/domain/quotes/quote-rules.ts';
import { canMoveQuote, quoteStatuses } from '#shared/domain/quotes/quote-status.ts';
import { type Project, stampNames } from './project.ts';
import { newProject, withStatus } from './project-rules.ts';

/* How a project or a quote may begin. Only a super-admin brings one in with a past. */

/** Clients stamp a new record with their own clock, which is no claim about the past. */
const CLOCK_SLACK_MS = 86_400_000;

function checkIsNow(created = Date.now()): void {
  if (Math.abs(Date.now() - created) > CLOCK_SLACK_MS)
    throw forbidden('created: Only a super-admin may set this');
}

/** The project that `user` asks for. Its status stamps count only beside a super-admin's `created`. */
export function beginProject(
  { created, status = 'scheduled', ...details }: Parameters<typeof newProject>[0],
  user: Principal,
): Project {
  const { stage = 'case-created', type, pending } = details;
  if (details.stage && type !== 'incident') throw invalid('stage: Only an incident has stages');
  if (user.superadmin && created !== undefined)
    return newProject({ ...details, created, status }, user.email);
  if (!user.superadmin) {
    checkIsNow(created);
    if (pending) throw forbidden('pending: Only a super-admin may set this');
    if (status !== 'scheduled')
      throw invalid('status: A new project is Scheduled. Create it, then change its status');
    if (stage !== 'case-created')
      throw invalid('stage: A new incident is at Case Created. Create it, then move it on');
  }
  const project = newProject(details, user.email);
  for (const stamp of stampNames) delete project[stamp];
  return withStatus({ ...project, pending }, status, project.created);
}

/** The quote that `user` asks for. It may be one step along, as when whoever enters it has judged it already. */
export function beginQuote(
  { created, status = 'to-quote', ...details }: Parameters<typeof newQuote>[0],
  user: Principal,
): Quote {
  if (!user.superadmin) {
    checkIsNow(created);
    if (!canMoveQuote('to-quote', status))
      throw invalid(`status: A new quote can't be "${quoteStatuses[status].label}" yet. It is quoted first`);
  }
  const quote = newQuote({ ...details, created: user.superadmin ? created : undefined }, user.email);
  return overrideQuote(quote, status, user.email, quote.created);
}
