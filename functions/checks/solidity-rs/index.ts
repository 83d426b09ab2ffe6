import { analyse, analysisOf, combined } from '#functions/checks/analyzer/analyse.ts';
import type { Check } from '#functions/checks/check.ts';
import { countOf } from '#shared/domain/format.ts';
import { detectors } from './registry.ts';

/** Assay's own static analyzer for Solidity. docs/analyzer.md describes it. */
export const solidityRs: Check = async ({ compilation, log }) => {
  const { units } = await compilation('with partial units');
  return combined(
    units.map((unit) => {
      log(
        `Running ${detectors.length} detectors on ${countOf(unit.targets.length, 'file')} (solc ${unit.solcVersion})`,
      );
      return analyse(analysisOf(unit), detectors);
    }),
  );
};
