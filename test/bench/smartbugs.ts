import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { ToolFinding } from '#shared/domain/tasks/check-result.ts';

export interface LabelledFile {
  path: string;
  vulnerabilities: { category: string; lines: number[] }[];
}

/** The SWC ids that count for each of smartbugs-curated's classes. */
const classes: Record<string, number[]> = {
  reentrancy: [107],
  access_control: [100, 105, 106, 112, 115, 118, 124],
  arithmetic: [101],
  unchecked_low_level_calls: [104],
  denial_of_service: [113, 128],
  bad_randomness: [116, 120],
  front_running: [114],
  time_manipulation: [116],
  other: [109, 124],
};

/** A longer location would hit a label by its size alone. */
const MAX_LINES = 10;

export const readLabels = (checkout: string): LabelledFile[] =>
  JSON.parse(readFileSync(join(checkout, 'vulnerabilities.json'), 'utf8'));

const isOfClass = ({ swc }: ToolFinding, category: string) =>
  (classes[category] ?? []).some((id) => swc[0] === `SWC-${id}`);

const hits = (finding: ToolFinding, label: LabelledFile['vulnerabilities'][number]) =>
  isOfClass(finding, label.category) &&
  finding.locations.some(
    ({ start, end }) =>
      end.line - start.line < MAX_LINES && label.lines.some((line) => start.line <= line && line <= end.line),
  );

/** Which of a file's labels were found, and which findings of a labelled class are on a label. */
export function score({ vulnerabilities }: LabelledFile, findings: ToolFinding[]) {
  return {
    labels: vulnerabilities.map((label) => ({
      ...label,
      isFound: findings.some((each) => hits(each, label)),
    })),
    findings: findings
      .filter((finding) => vulnerabilities.some(({ category }) => isOfClass(finding, category)))
      .map((finding) => ({ ...finding, isOnLabel: vulnerabilities.some((label) => hits(finding, label)) })),
  };
}
