import { formatDate } from '#shared/domain/common/format.ts';
import type { Firm } from '#shared/domain/people/firm.ts';
import type { Quote } from './quote.ts';
import { isUndecided } from './quote-status.ts';

export const DEFAULT_STALE_DAYS = 30;
const WARNING_DAYS = 7;
const DAY_MS = 86_400_000;

/** The user in the log entries of what Assay does by itself. */
export const AUTOMATIC = 'assay';

/** The quote as attended to just now, which puts off its archiving. */
export const attendedNow = (quote: Quote): Quote => ({ ...quote, attended: Date.now(), warned: undefined });

/** When a quote that nobody attends to is warned of and archived. Under a short threshold, the warning comes halfway. */
export function staleTimes(
  { attended }: Pick<Quote, 'attended'>,
  { staleQuoteDays = DEFAULT_STALE_DAYS }: Pick<Firm, 'staleQuoteDays'>,
) {
  const archive = attended + staleQuoteDays * DAY_MS;
  const notice = staleQuoteDays > WARNING_DAYS ? WARNING_DAYS : staleQuoteDays / 2;
  return { warn: archive - notice * DAY_MS, archive };
}

/** What is due to a quote at `now`, if anything. */
export function staleStep(quote: Quote, firm: Pick<Firm, 'staleQuoteDays'>, now: number) {
  if (!isUndecided(quote.status)) return undefined;
  const { warn, archive } = staleTimes(quote, firm);
  // A warning that was missed, as in downtime, moves nothing: the age alone decides.
  if (now >= archive) return 'archive';
  // A warning from before the threshold was raised named the wrong day, so it is given again.
  return now >= warn && (quote.warned ?? 0) < warn ? 'warn' : undefined;
}

type Stale = Pick<Quote, 'name' | 'attended'>;

const unattended = ({ name, attended }: Stale) =>
  `Quote "${name}" has not been attended to since ${formatDate(attended)}`;

export const archiveWarning = (quote: Stale, archive: number) =>
  `${unattended(quote)} and will be auto-archived on ${formatDate(archive)}.`;

export const archiveNotice = (quote: Stale) => `${unattended(quote)} and has been auto-archived.`;

export const WAYS_BACK = 'Requote it, or ask a lead to reopen it.';

export const requoteNotice = (replaced: readonly Pick<Quote, 'name'>[]) =>
  `Quotes ${replaced.map(({ name }) => name).join(', ')} were requoted by a new quote.`;
