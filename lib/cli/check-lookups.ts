import type { CheckId } from '#shared/catalogue/checks.ts';
import type { CheckOutput } from '#shared/domain/tasks/check-result.ts';

export type LookUp = (
  output: CheckOutput,
  request: { env: Record<string, string>; log(line: string): void },
) => Promise<CheckOutput>;

/** What `assay check` does in place of the server's `complete` hook, to turn a check's lookups into results. */
export const lookUps: Partial<Record<CheckId, () => Promise<LookUp>>> = {
  'unverified-dependency': async () => (await import('./check-dependencies.ts')).askExplorers,
  'project-import': async () => async (output) => ({
    ...output,
    warnings: [
      ...(output.warnings ?? []),
      { reason: "Nothing was imported: the index is on the firm's server. Run this check there." },
    ],
  }),
};
