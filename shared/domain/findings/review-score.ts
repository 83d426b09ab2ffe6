import { z } from 'zod';
import { keysOf } from '#shared/domain/common/fields.ts';
import { countOf } from '#shared/domain/common/format.ts';
import { priorityOf, type Severity, severities } from './severity.ts';

export const reviewCategories = {
  A: { label: 'Unmodified', weight: 100 },
  B: { label: 'Modified, same severity', weight: 90 },
  C: { label: 'Only downgraded', weight: 65 },
  D: { label: 'Upgraded within its band', weight: 65 },
  E: { label: 'Downgraded and modified', weight: 65 },
  F: { label: 'Upgraded by one band', weight: 65 },
  G: { label: 'Upgraded by two bands', weight: 65 },
  H: { label: 'Added by reviewers', weight: 0 },
  I: { label: 'Removed by reviewers', weight: 0 },
} as const;
export type ReviewCategory = keyof typeof reviewCategories;

export const ratingColors = { Good: 'green', Normal: 'orange', Bad: 'red', 'N/A': 'transparent' } as const;

export const ratingOf = (score: number | null) =>
  score === null ? 'N/A' : score >= 80 ? 'Good' : score >= 60 ? 'Normal' : 'Bad';

const category = z.enum(keysOf(reviewCategories));

export const ReviewScore = z.object({
  /** From 0 to 100, or null when no finding carries weight. */
  score: z.number().nullable(),
  rating: z.enum(keysOf(ratingColors)),
  /** The severity weights of each category's findings, summed. */
  weighted: z.record(category, z.number()),
  /** Each category's findings, counted by severity. */
  raw: z.record(category, z.record(z.string(), z.int())),
  summary: z.string(),
});
export type ReviewScore = z.infer<typeof ReviewScore>;

/** Minor and below, medium, or major and above. */
const bandOf = (severity: Severity | null) => Math.min(Math.max(3 - priorityOf(severity), 0), 2);

/** The category of a finding that is still in the report, by what reviewers did to it. */
export function categoryOf(
  before: Severity | null,
  after: Severity | null,
  isModified: boolean,
): ReviewCategory {
  const rise = priorityOf(before) - priorityOf(after);
  if (rise === 0) return isModified ? 'B' : 'A';
  if (rise < 0) return isModified ? 'E' : 'C';
  const bands = bandOf(after) - bandOf(before);
  return bands === 0 ? 'D' : bands === 1 ? 'F' : 'G';
}

export interface Outcome {
  category: ReviewCategory;
  /** As reviewers left it. */
  severity: Severity | null;
}

function byCategory<T>(outcomes: readonly Outcome[], total: (severitiesIn: Severity[]) => T) {
  const totalOf = (name: ReviewCategory) =>
    total(outcomes.flatMap((outcome) => (outcome.category === name && outcome.severity) || []));
  return Object.fromEntries(category.options.map((name) => [name, totalOf(name)])) as Record<
    ReviewCategory,
    T
  >;
}

const sum = (numbers: number[]) => numbers.reduce((total, number) => total + number, 0);

/** How well findings stood up to review: each category's weight, averaged by the severity of its findings. */
export function scoreOf(outcomes: readonly Outcome[]): ReviewScore {
  const weighted = byCategory(outcomes, (found) => sum(found.map((severity) => severities[severity].score)));
  const raw = byCategory(outcomes, (found) =>
    Object.fromEntries(
      [...new Set(found)].map((severity) => [severity, found.filter((other) => other === severity).length]),
    ),
  );
  const weight = sum(Object.values(weighted));
  const exact = sum(category.options.map((name) => reviewCategories[name].weight * weighted[name])) / weight;
  const parts = category.options.flatMap((name) => {
    const count = outcomes.filter((outcome) => outcome.category === name).length;
    return count > 0 ? `${count} ${reviewCategories[name].label.toLowerCase()}` : [];
  });
  return {
    score: weight > 0 ? Math.round(exact * 100) / 100 : null,
    rating: ratingOf(weight > 0 ? exact : null),
    weighted,
    raw,
    summary: [countOf(outcomes.length, 'finding'), parts.join('; ')].filter(Boolean).join(': '),
  };
}
