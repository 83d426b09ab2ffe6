import type { Project } from '#shared/domain/projects/project.ts';
import type { Quote } from './quote.ts';

export const DEFAULT_LINES_PER_DAY = 250;

/** With fewer comparable projects, the default rate applies. */
export const MIN_COMPARABLES = 3;
const MAX_COMPARABLES = 8;

/** Known code still has to be read for how the new code uses it, so each of its lines counts for this much. */
export const KNOWN_LINE_WEIGHT = 0.25;

/** How far the range reaches to either side of the default rate. */
const DEFAULT_SPREAD = 0.2;

/** A project in another category ranks as one of twice or half the size would. */
const OTHER_CATEGORY = Math.LN2;

/** The lines that an estimate rests on. Until copies have been looked for, all are new. */
export const weightedLines = (inScope: number, fresh: number | null) =>
  Math.round(inScope - (1 - KNOWN_LINE_WEIGHT) * (inScope - Math.min(fresh ?? inScope, inScope)));

export type Measured = Project & { days: number };

/** A delivered project whose size and effort are both on record. */
export const isMeasured = (project: Project): project is Measured =>
  project.kind === 'project' &&
  (project.status === 'delivered' || (project.status === 'archived' && project.delivered !== undefined)) &&
  project.loc > 0 &&
  (project.days ?? 0) > 0;

/** The projects of the quote's type that are nearest in size and category, the nearest first. */
export function comparablesOf<T extends Pick<Measured, 'type' | 'tags' | 'loc'>>(
  quote: Pick<Quote, 'type' | 'tags'>,
  lines: number,
  delivered: readonly T[],
): T[] {
  const distance = ({ loc, tags }: T) =>
    Math.abs(Math.log(loc / lines)) + (tags.some((tag) => quote.tags.includes(tag)) ? 0 : OTHER_CATEGORY);
  return delivered
    .filter(({ type }) => type === quote.type)
    .sort((a, b) => distance(a) - distance(b))
    .slice(0, MAX_COMPARABLES);
}

function quantile(sorted: readonly number[], share: number): number {
  const place = (sorted.length - 1) * share;
  const [below = 0, above = 0] = [sorted[Math.floor(place)], sorted[Math.ceil(place)]];
  return below + (above - below) * (place % 1);
}

/** A range of days: at the middle half of the comparables' rates, which one odd project doesn't move. */
export function suggestDays(
  lines: number,
  comparables: readonly Pick<Measured, 'loc' | 'days'>[],
  defaultRate = DEFAULT_LINES_PER_DAY,
) {
  const rates = comparables.map(({ loc, days }) => loc / days).sort((a, b) => a - b);
  const isDefault = rates.length < MIN_COMPARABLES;
  const [slow, usual, fast] = isDefault
    ? [defaultRate / (1 + DEFAULT_SPREAD), defaultRate, defaultRate / (1 - DEFAULT_SPREAD)]
    : [quantile(rates, 0.25), quantile(rates, 0.5), quantile(rates, 0.75)];
  // Rounded first, so that 12.000000001 days are not 13.
  const daysAt = (rate: number) => Math.max(Math.round((lines / rate) * 100) / 100, 1);
  return {
    min: Math.floor(daysAt(fast)),
    max: Math.ceil(daysAt(slow)),
    linesPerDay: Math.round(usual),
    basis: isDefault ? ('default' as const) : ('comparables' as const),
  };
}
