import {
  type CopyCount,
  originLabel,
  percent,
  type SimilarProject,
} from '#shared/domain/similarity/similarity.ts';

const CONTRACTS_SHOWN = 5;

/** cloc2's results: a row for each file, then their sum. */
export function copiesText(counts: CopyCount[]): string {
  const row = (figures: (number | string)[], name: string) =>
    `${figures.map((figure) => figure.toLocaleString('en-US').padStart(9)).join('')}  ${name}`;
  const kinds = ['code', 'library', 'new'] as const;
  const files = counts.map((count) =>
    row(
      kinds.map((kind) => count[kind]),
      count.file + (count.copies[0] ? ` (${originLabel(count.copies[0])})` : ''),
    ),
  );
  const totals = kinds.map((kind) => counts.reduce((sum, count) => sum + count[kind], 0));
  return [row(['Code', 'Library', 'New'], 'File'), ...files, row(totals, 'Total')].join('\n');
}

export const similarText = (projects: SimilarProject[]) =>
  projects
    .flatMap((project) => [
      `${percent(project.similarity)} like ${originLabel(project)}`,
      ...project.contracts
        .slice(0, CONTRACTS_SHOWN)
        .map(
          ({ name, file, similarity, match }) =>
            `  ${name} (${file}) is ${percent(similarity)} like ${match}`,
        ),
    ])
    .join('\n');
