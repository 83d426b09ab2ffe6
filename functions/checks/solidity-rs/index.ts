import { analyse } from '#functions/checks/analyzer/analyse.ts';
import type { Check } from '#functions/checks/check.ts';
import { priorityOf } from '#shared/domain/severity.ts';
import { detectors } from './registry.ts';

/** Assay's own static analyzer for Solidity. docs/analyzer.md describes it. */
export const solidityRs: Check = async ({ compilation, log }) => {
  const { units } = await compilation();
  const results = units.map((unit) => {
    log(
      `Running ${detectors.length} detectors on ${unit.targets.length} file(s) compiled with solc ${unit.solcVersion}`,
    );
    return analyse(unit, detectors);
  });
  return {
    findings: results
      .flatMap(({ findings }) => findings)
      .sort((a, b) => priorityOf(a.severity) - priorityOf(b.severity)),
    warnings: results.flatMap(({ warnings }) => warnings),
  };
};
