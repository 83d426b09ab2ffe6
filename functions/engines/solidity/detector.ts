import type { Category } from '#shared/domain/findings/category.ts';
import type { Confidence, Severity } from '#shared/domain/findings/severity.ts';
import type { Weakness } from '#shared/domain/findings/weakness.ts';
import type { Analysis } from './query/analysis.ts';
import type { Wording } from './query/wording.ts';
import type { Node } from './syntax/nodes.ts';

interface Rating {
  severity: Severity;
  confidence: Confidence;
  /** Notes on style or gas have none. */
  weakness?: Weakness;
  /** The main class first. */
  swc: `SWC-${number}`[];
}

/** One flaw. It may be rated otherwise than its detector's usual case. */
export interface Issue extends Partial<Rating> {
  title: string;
  /** What is wrong here: the variables, and the path that makes it a flaw. */
  detail: string;
  /** The code at fault, in any contract. Issues of one detector that start at the same statement are one finding. */
  at: [Node, ...Node[]];
  /** Issues with the same group are one finding too, shown at all their places. */
  group?: Node;
  /** What tells it from other issues that start at the same statement, as in a helper that many functions use. */
  cause?: Node;
}

export interface Detector extends Rating {
  id: string;
  category: Category;
  /** Why this kind of code is a flaw. */
  description: string;
  /** How it goes wrong, as a short story. */
  exploit: string;
  recommendation: string;
  /** It reports that something is absent, which code with missing imports can't show. */
  needsAllCode?: boolean;
  detect(analysis: Analysis, say: Wording): Iterable<Issue>;
}
