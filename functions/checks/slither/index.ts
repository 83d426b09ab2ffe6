import type { Check } from '#functions/checks/check.ts';
import { findingsOf } from '#functions/engines/slither/findings.ts';
import { SLITHER_VERSION, setUpSlither } from '#functions/engines/slither/install.ts';
import { type Compiler, runSlither } from '#functions/engines/slither/run.ts';
import { narrowed, withDistinctNames } from '#functions/engines/slither/split.ts';
import type { CompilationUnit } from '#functions/engines/solidity/compile/compilation.ts';
import { languageOf } from '#functions/engines/sources/languages.ts';
import { targetsIn } from '#functions/engines/sources/targets.ts';
import { TimeLimitReached } from '#functions/engines/toolchain/process.ts';
import { vyperReader } from '#functions/engines/vyper/units.ts';
import { countOf } from '#shared/domain/common/format.ts';
import { messageOf } from '#shared/domain/common/refusal.ts';
import { priorityOf } from '#shared/domain/findings/severity.ts';
import type { CheckWarning, ToolFinding } from '#shared/domain/tasks/check-result.ts';

/** Runs Slither's detectors on the source's Solidity and Vyper. */
export const slither: Check = async (input) => {
  const { root, compilation, checkpoint, log } = input;
  const python = await setUpSlither(log);
  const findings: ToolFinding[][] = [];
  const gaps: CheckWarning[] = [];
  const reached = () => ({
    findings: findings.flat().sort((a, b) => priorityOf(a.severity) - priorityOf(b.severity)),
    warnings: gaps,
  });

  /** Slither gives up on a whole unit over one construct, so a unit that fails is halved to save the rest. */
  async function analyse(unit: CompilationUnit, compiler: Compiler): Promise<void> {
    const { targets, solcVersion } = unit;
    const subject = compiler === 'vyper' ? targets.join() : countOf(targets.length, 'file');
    log(`Running Slither ${SLITHER_VERSION} on ${subject} (${compiler} ${solcVersion})`);
    try {
      const { results, skipped } = await runSlither(python, unit, compiler);
      findings.push(findingsOf(results, unit));
      for (const { name, file } of skipped)
        if (targets.includes(file))
          gaps.push({ file, gap: 'part', reason: `Slither could not model ${name}, and analysed the rest.` });
      checkpoint(reached());
    } catch (error) {
      log(messageOf(error));
      if (targets.length === 1 || error instanceof TimeLimitReached) {
        for (const file of targets)
          gaps.push({ file, gap: 'whole', reason: `Not analysed. ${messageOf(error)}` });
        return;
      }
      const middle = Math.ceil(targets.length / 2);
      for (const half of [targets.slice(0, middle), targets.slice(middle)])
        await analyse(narrowed(unit, half), compiler);
    }
  }

  const targets = targetsIn(['Solidity', 'Vyper'], { ...input, log: () => undefined });
  const vyperFiles = targets.filter((file) => languageOf(file) === 'Vyper' && !file.endsWith('.vyi'));
  const solidityFiles = targets.filter((file) => languageOf(file) === 'Solidity');
  if (vyperFiles.length === 0 || solidityFiles.length > 0) {
    const { units } = await compilation().catch((error) => {
      if (vyperFiles.length === 0) throw error;
      for (const file of solidityFiles) gaps.push({ file, gap: 'whole', reason: messageOf(error) });
      return { units: [] };
    });
    for (const unit of units.flatMap(withDistinctNames)) await analyse(unit, 'solc');
  }

  const readVyper = vyperReader(root, python, log);
  for (const file of vyperFiles) {
    try {
      const { unit, warnings } = await readVyper(file);
      gaps.push(...warnings);
      await analyse(unit, 'vyper');
    } catch (error) {
      gaps.push({ file, gap: 'whole', reason: `Not analysed. ${messageOf(error)}` });
    }
  }

  if (findings.length > 0) return reached();
  const gap = gaps.findLast(({ file }) => file);
  throw new Error(`Slither could analyse no file. ${gap?.file}: ${gap?.reason}`);
};
