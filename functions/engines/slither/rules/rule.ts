import type { Category } from '#shared/domain/findings/category.ts';
import type { Severity } from '#shared/domain/findings/severity.ts';
import type { Weakness } from '#shared/domain/findings/weakness.ts';

/** How the results of one of Slither's detectors read in a report. */
export interface Rule {
  title: string;
  severity: Severity;
  category: Category;
  /** Notes on style or gas have none. */
  weakness?: Weakness;
  /** SWC numbers, the main class first. */
  swc?: number[];
  /**
   * Which of a result's elements are at fault: the first, those after it, or all. By default its
   * statements are, or the first element where it has none.
   */
  at?: 'subject' | 'others' | 'all';
  /**
   * Markdown. `{subject}` names the first element, `{others}` the other declarations, and `{scope}` the
   * function around the fault. The statements are quoted below it.
   */
  description: string;
  recommendation: string;
}
