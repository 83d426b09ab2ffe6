import { keysOf, oneOf } from '#shared/domain/common/fields.ts';
import type { ProjectType } from '#shared/domain/projects/project-options.ts';

/**
 * `priority` sorts, lowest first. `score` weighs a finding in the review score, and `urgency` in the
 * triage queue. A pentest's high and low rank with an audit's major and minor.
 */
export const severities = {
  critical: { label: 'Critical', priority: 0, score: 100, urgency: 1 },
  major: { label: 'Major', priority: 1, score: 50, urgency: 0.8 },
  high: { label: 'High', priority: 1, score: 50, urgency: 0.8 },
  medium: { label: 'Medium', priority: 2, score: 25, urgency: 0.6 },
  minor: { label: 'Minor', priority: 3, score: 5, urgency: 0.4 },
  low: { label: 'Low', priority: 3, score: 5, urgency: 0.4 },
  optimization: { label: 'Optimization', priority: 4, score: 2, urgency: 0.3 },
  info: { label: 'Informational', priority: 5, score: 1, urgency: 0.2 },
  discussion: { label: 'Discussion', priority: 6, score: 0, urgency: 0 },
} as const;
export type Severity = keyof typeof severities;
export const Severity = oneOf(keysOf(severities), { informational: 'info' });

const auditScale: Severity[] = ['critical', 'major', 'medium', 'minor', 'optimization', 'info', 'discussion'];
const pentestScale: Severity[] = ['critical', 'high', 'medium', 'low', 'info'];

export const severitiesFor = (type: ProjectType) => (type === 'pentest' ? pentestScale : auditScale);

/** The severity of equal rank on this kind of project's scale. */
export const onScale = (severity: Severity, type: ProjectType): Severity =>
  severitiesFor(type).find((peer) => severities[peer].priority === severities[severity].priority) ?? 'info';

/** Findings without a severity sort last. */
export const priorityOf = (severity: Severity | null) => (severity ? severities[severity].priority : 7);

export const confidences = {
  certain: { label: 'Very High', weight: 1, color: 'green' },
  high: { label: 'High', weight: 0.8, color: 'green' },
  medium: { label: 'Medium', weight: 0.6, color: 'orange' },
  low: { label: 'Low', weight: 0.4, color: 'red' },
  none: { label: 'N/A', weight: 0.6, color: 'transparent' },
} as const;
export type Confidence = keyof typeof confidences;
export const Confidence = oneOf(keysOf(confidences), {
  'low:': 'low',
  veryhigh: 'certain',
  notavail: 'none',
  'n/a': 'none',
  '': 'none',
});

/** Orders the triage queue, highest first. */
export const urgencyOf = ({ severity, confidence }: { severity: Severity | null; confidence: Confidence }) =>
  (severity ? severities[severity].urgency : 0) * confidences[confidence].weight;
