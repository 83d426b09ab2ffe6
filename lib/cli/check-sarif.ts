import { sarifLog } from '#functions/engines/formats/export/sarif.ts';
import type { CheckResult } from './check-result.ts';

/** The results as a SARIF log, with one run for each check. */
export const asSarif = (results: CheckResult[]) =>
  sarifLog(
    results.map(({ checkId, status, error, findings, warnings, ...otherKinds }) => ({
      tool: checkId,
      findings: status === 'STOPPED' ? findings : undefined,
      error,
      warnings,
      properties: otherKinds,
    })),
  );
