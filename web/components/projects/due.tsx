import { Span } from '@chakra-ui/react';
import { CircleAlert } from 'lucide-react';
import { countOf, formatDate } from '#shared/domain/common/format.ts';
import type { Quote } from '#shared/domain/quotes/quote.ts';
import { groupOf, isUndecided } from '#shared/domain/quotes/quote-status.ts';
import { daysBetween, today } from '#web/ui/today.ts';

export interface Deadline {
  text: string;
  tone: 'late' | 'soon' | 'calm';
}

export function inWords(day: string, today: string) {
  const days = daysBetween(today, day);
  if (days > 14) return formatDate(day);
  return ['today', 'tomorrow'][days] ?? `in ${days} days`;
}

export function deadlineOf(due: string, today: string): Deadline {
  const days = daysBetween(today, due);
  if (days < 0) return { text: `${countOf(-days, 'day')} late`, tone: 'late' };
  return { text: `Due ${inWords(due, today)}`, tone: days <= 2 ? 'soon' : 'calm' };
}

/** A quote's deadline counts until it has been quoted. */
export const quoteDueDay = ({ status, deadline }: Pick<Quote, 'status' | 'deadline'>) =>
  groupOf(status) === 'To Quote' ? deadline : null;

/** Sorts the earliest day first, and none last. */
export const byDay = (a?: string | null, b?: string | null) => (a ?? '9999').localeCompare(b ?? '9999');

const colors = { late: 'fg.error', soon: 'fg.warning', calm: 'fg.muted' };

export function Due({ deadline: { text, tone } }: { deadline: Deadline }) {
  return (
    <Span
      display="inline-flex"
      alignItems="center"
      verticalAlign="middle"
      gap="1"
      flexShrink="0"
      textStyle="xs"
      color={colors[tone]}
      fontWeight={tone === 'calm' ? undefined : 'medium'}
      _icon={{ boxSize: '3.5' }}
    >
      {tone === 'late' && <CircleAlert />}
      {text}
    </Span>
  );
}

/** What is urgent about a quote, if anything: its deadline, or else that it is going stale. */
export function QuoteDue({ quote }: { quote: Pick<Quote, 'status' | 'deadline' | 'warned'> }) {
  const due = quoteDueDay(quote);
  if (due) return <Due deadline={deadlineOf(due, today())} />;
  return quote.warned && isUndecided(quote.status) ? (
    <Due deadline={{ text: 'Going stale', tone: 'soon' }} />
  ) : null;
}
