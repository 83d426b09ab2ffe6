import type { CheckId } from '#shared/catalogue/checks.ts';
import type { CheckOutput } from '#shared/domain/check-result.ts';

export type LookUp = (
  output: CheckOutput,
  request: { env: Record<string, string>; log(line: string): void },
) => Promise<CheckOutput>;

/** What `assay check` does in place of the server's `complete` hook, to turn a check's lookups into results. */
export const lookUps: Partial<Record<CheckId, () => Promise<LookUp>>> = {
  // Most checks leave nothing to look up.
};
