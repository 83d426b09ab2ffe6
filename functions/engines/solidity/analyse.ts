import type { CompilationUnit } from '#functions/engines/solidity/compile/compilation.ts';
import { messageOf } from '#shared/domain/common/refusal.ts';
import { priorityOf } from '#shared/domain/findings/severity.ts';
import type { CheckWarning, ToolFinding } from '#shared/domain/tasks/check-result.ts';
import type { Detector } from './detector.ts';
import { findingsOf } from './findings.ts';
import { Program } from './model/program.ts';
import { Analysis } from './query/analysis.ts';
import { Wording } from './query/wording.ts';

export const analysisOf = (unit: CompilationUnit) => new Analysis(new Program(unit));

/** What tracing left out. */
export function gapsIn({ program, runs, failures }: Analysis): CheckWarning[] {
  const say = new Wording(program);
  return [
    ...runs
      .filter(({ isPartial }) => isPartial)
      .map(
        (run): CheckWarning => ({
          gap: 'part',
          file: program.fileOf(run.contract.definition).path,
          reason: `In ${say.code(run.contract.definition)}, ${say.entry(run)} makes too many internal calls to follow them all.`,
        }),
      ),
    ...failures.map(
      ({ definition, error }): CheckWarning => ({
        gap: 'part',
        file: program.fileOf(definition).path,
        reason: `${say.code(definition)} could not be traced, so its findings may be missing: ${messageOf(error)}`,
      }),
    ),
  ];
}

/** Runs detectors over a compilation unit. One that fails costs only its own findings, and says so. */
export function analyse(analysis: Analysis, detectors: Detector[]) {
  const { program } = analysis;
  const say = new Wording(program);
  const findings: ToolFinding[] = [];
  const warnings = gapsIn(analysis);
  for (const detector of detectors) {
    if (program.isPartial && detector.needsAllCode) continue;
    try {
      findings.push(...findingsOf(program, detector, [...detector.detect(analysis, say)]));
    } catch (error) {
      warnings.push({
        gap: 'part',
        reason: `The ${detector.id} detector failed on the files compiled with solc ${program.version}, so its findings there are missing: ${messageOf(error)}`,
      });
    }
  }
  return { findings, warnings };
}

/** The results of several units as one, the worst findings first. */
export const combined = (results: ReturnType<typeof analyse>[]) => ({
  findings: results
    .flatMap(({ findings }) => findings)
    .sort((a, b) => priorityOf(a.severity) - priorityOf(b.severity)),
  warnings: results.flatMap(({ warnings }) => warnings),
});
