import type { Finding } from '#shared/domain/findings/finding.ts';
import { priorityOf } from '#shared/domain/findings/severity.ts';

type Rated = Pick<Finding, 'severity'>;

/** Sorts the worst first. */
export const bySeverity = (a: Rated, b: Rated) => priorityOf(a.severity) - priorityOf(b.severity);
