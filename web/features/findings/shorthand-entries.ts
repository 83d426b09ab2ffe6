import { FindingDraft } from '#shared/contracts/finding.ts';
import { describeIssues } from '#shared/domain/common/issues.ts';
import { parseShorthand } from '#shared/domain/findings/shorthand.ts';

export type Entry = { line: number } & ({ draft: FindingDraft } | { error: string });

/** Each typed finding as the server will take it, or why it would refuse it. */
export const entriesOf = (input: string, file: string): Entry[] =>
  parseShorthand(input, file || undefined).map((entry) => {
    if ('error' in entry) return entry;
    const { data, error } = FindingDraft.safeParse(entry.finding);
    return error
      ? { line: entry.line, error: describeIssues(error.issues, 'finding') }
      : { line: entry.line, draft: { ...data, origin: { type: 'paste' } } };
  });
