import { type Names, projectWording, quoteWording } from '#shared/domain/activity/change-values.ts';
import { formatDate, formatSchedule, truncate } from '#shared/domain/common/format.ts';
import { isSame } from '#shared/domain/common/merge.ts';
import { type Engagement, isQuote, peopleOn } from '#shared/domain/projects/engagement.ts';
import { type Project, projectLabels } from '#shared/domain/projects/project.ts';
import { statusGroups } from '#shared/domain/projects/project-status.ts';
import { formatEstimation, type Quote, type QuoteFields, quoteLabels } from '#shared/domain/quotes/quote.ts';
import { isQuoteClosed, quoteStatuses } from '#shared/domain/quotes/quote-status.ts';
import { type ChatStep, onOneLine } from './chat.ts';
import { inWords, newsBetween } from './notices.ts';

/* What a save of a project or quote does to its channel. */

const SOURCES_CHANGED = 'has been updated';

/** A converted quote's channel passes to its project, and stays open. */
export const isChannelClosed = (item: Engagement) =>
  isQuote(item) ? isQuoteClosed(item.status) && !item.converted : statusGroups.closed.includes(item.status);

const quoteFormats: Partial<Record<keyof QuoteFields, (quote: Quote) => string>> = {
  schedule: ({ schedule }) => formatSchedule(schedule),
  deadline: ({ deadline }) => (deadline ? formatDate(deadline) : ''),
  bases: ({ bases }) =>
    bases.map(({ base, loc }) => (typeof loc === 'number' ? `${base}(${loc})` : base)).join(', '),
  estimation: ({ estimation }) => formatEstimation(estimation),
  status: ({ status }) => quoteStatuses[status].label,
  repository: ({ repository }) =>
    repository.map(({ url, description }) => (description ? `${url} (${description})` : url)).join(', '),
  sources: () => SOURCES_CHANGED,
};

type Line = [label: string, value: string];

const quoteLines = (before: Engagement, after: Quote) =>
  newsBetween(before, after).map((change): Line => {
    const field = change.field as keyof QuoteFields;
    return [
      quoteLabels[field],
      quoteFormats[field]?.(after) ?? inWords(quoteWording, [change])[0]?.next ?? '',
    ];
  });

function projectLines(before: Engagement, after: Project, names?: Names): Line[] {
  const labels = projectLabels(after.type);
  return newsBetween(before, after)
    .filter(({ field }) => field !== 'deployments' && field !== 'reports')
    .flatMap((change): Line[] =>
      change.field === 'sources'
        ? [[labels.sources, SOURCES_CHANGED]]
        : inWords(projectWording(after.type), [change], names).map(({ label, next }) => [label, next]),
    );
}

/** A bullet for each changed field. */
export const summaryOf = (before: Engagement, after: Engagement, names?: Names) =>
  (isQuote(after) ? quoteLines(before, after) : projectLines(before, after, names))
    .map(([label, value]) => `• ${label}: ${truncate(onOneLine(value), 1000) || 'None'}`)
    .join('\n');

/**
 * The steps that bring a channel in line with a save, given what to say of it. Without `before`, the item
 * has just inherited the channel. An archived channel takes no changes, so reopening catches up on them all.
 */
export function stepsAfter(before: Engagement | undefined, after: Engagement, summary: string): ChatStep[] {
  const [wasClosed, isClosed] = [before !== undefined && isChannelClosed(before), isChannelClosed(after)];
  if (wasClosed && isClosed) return [];
  const differs = (part: (item: Engagement) => unknown) =>
    !before || wasClosed || !isSame(part(before), part(after));
  const steps: [isNeeded: boolean, ChatStep][] = [
    [wasClosed, { do: 'unarchive' }],
    [differs(({ name }) => name), { do: 'rename' }],
    [differs(({ type }) => type), { do: 'topic' }],
    [differs(peopleOn), { do: 'members' }],
    [summary !== '', { do: 'summary', text: summary }],
    [isClosed, { do: 'archive' }],
  ];
  return steps.filter(([isNeeded]) => isNeeded).map(([, step]) => step);
}
