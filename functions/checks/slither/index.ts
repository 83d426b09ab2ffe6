import type { Check } from '#functions/checks/check.ts';
import type { CompilationUnit } from '#functions/checks/solidity/compilation.ts';
import { TimeLimitReached } from '#functions/checks/toolchain/process.ts';
import type { CheckWarning, ToolFinding } from '#shared/domain/check-result.ts';
import { countOf } from '#shared/domain/format.ts';
import { messageOf } from '#shared/domain/refusal.ts';
import { priorityOf } from '#shared/domain/severity.ts';
import { findingsOf } from './findings.ts';
import { SLITHER_VERSION, setUpSlither } from './install.ts';
import { runSlither } from './run.ts';
import { narrowed, withDistinctNames } from './split.ts';

/** Runs Slither's detectors on the source's compiled Solidity. */
export const slither: Check = async ({ compilation, log }) => {
  const python = await setUpSlither(log);
  const { units } = await compilation();
  const findings: ToolFinding[][] = [];
  const gaps: CheckWarning[] = [];

  /** Slither gives up on a whole unit over one construct, so a unit that fails is halved to save the rest. */
  async function analyse(unit: CompilationUnit): Promise<void> {
    const { targets, solcVersion } = unit;
    log(`Running Slither ${SLITHER_VERSION} on ${countOf(targets.length, 'file')} (solc ${solcVersion})`);
    try {
      const { results, skipped } = await runSlither(python, unit);
      findings.push(findingsOf(results, unit));
      for (const { name, file } of skipped)
        if (targets.includes(file))
          gaps.push({ file, reason: `Slither could not model ${name}, and analysed the rest.` });
    } catch (error) {
      log(messageOf(error));
      if (targets.length === 1 || error instanceof TimeLimitReached) {
        for (const file of targets) gaps.push({ file, reason: `Not analysed. ${messageOf(error)}` });
        return;
      }
      const middle = Math.ceil(targets.length / 2);
      for (const half of [targets.slice(0, middle), targets.slice(middle)])
        await analyse(narrowed(unit, half));
    }
  }

  for (const unit of units.flatMap(withDistinctNames)) await analyse(unit);
  if (findings.length === 0)
    throw new Error(`Slither could analyse no file. ${gaps[0]?.file}: ${gaps[0]?.reason}`);
  return {
    findings: findings.flat().sort((a, b) => priorityOf(a.severity) - priorityOf(b.severity)),
    warnings: gaps,
  };
};
