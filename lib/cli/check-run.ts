import { exitOnSignals } from '#functions/checks/toolchain/process.ts';
import { withScratchFolder } from '#functions/checks/toolchain/scratch.ts';
import { runCheck } from '#functions/runner/run-check.ts';
import type { CheckId } from '#shared/catalogue/checks.ts';
import { messageOf } from '#shared/domain/refusal.ts';
import { type CheckResult, raised } from './check-result.ts';
import { openPath } from './check-source.ts';
import { printable } from './check-text.ts';

/** Runs checks on a folder, archive or file, as the runner would on a source. */
export function checkPath(ids: CheckId[], path: string, env: Record<string, string>): Promise<CheckResult[]> {
  exitOnSignals();
  return withScratchFolder(async (scratch) => {
    const workspace = await openPath(path, scratch);
    const results: CheckResult[] = [];
    for (const checkId of ids) {
      const log = (line: string) => console.error(printable(`[${checkId}] ${line}`));
      try {
        const output = await runCheck({ checkId, env, log }, [workspace]);
        const findings = output.findings.map((finding) => raised(finding, checkId));
        results.push({ checkId, status: 'STOPPED', ...output, findings });
      } catch (error) {
        log(`Failed: ${messageOf(error)}`);
        results.push({ checkId, status: 'FAILED', error: messageOf(error), findings: [] });
      }
    }
    return results;
  });
}
