import type { CompilationUnit } from '#functions/checks/solidity/compilation.ts';
import type { CheckWarning, ToolFinding } from '#shared/domain/check-result.ts';
import { messageOf } from '#shared/domain/refusal.ts';
import { Analysis } from './analysis/analysis.ts';
import { Wording } from './analysis/wording.ts';
import type { Detector } from './detector.ts';
import { findingsOf } from './findings.ts';
import { Program } from './syntax/program.ts';

/** Runs detectors over a compilation unit. One that fails costs only its own findings, and says so. */
export function analyse(unit: CompilationUnit, detectors: Detector[]) {
  const program = new Program(unit);
  const analysis = new Analysis(program);
  const say = new Wording(program);
  const findings: ToolFinding[] = [];
  const warnings: CheckWarning[] = analysis.runs
    .filter(({ isPartial }) => isPartial)
    .map((run) => ({
      file: program.fileOf(run.contract.definition).path,
      reason: `In ${say.code(run.contract.definition)}, ${say.entry(run)} makes too many internal calls to follow them all.`,
    }));

  for (const { definition, error } of analysis.failures)
    warnings.push({
      file: program.fileOf(definition).path,
      reason: `${say.code(definition)} could not be traced, so its findings may be missing: ${messageOf(error)}`,
    });

  for (const detector of detectors) {
    try {
      findings.push(...findingsOf(program, detector, [...detector.detect(analysis, say)]));
    } catch (error) {
      warnings.push({
        reason: `The ${detector.id} detector failed on the files compiled with solc ${unit.solcVersion}, so its findings there are missing: ${messageOf(error)}`,
      });
    }
  }
  return { findings, warnings };
}
