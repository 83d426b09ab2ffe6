import type { Check } from '#functions/checks/check.ts';
import { analyse, analysisOf, combined } from '#functions/engines/solidity/analyse.ts';
import { countOf } from '#shared/domain/common/format.ts';
import { detectors } from './registry.ts';

/** Assay's own static analyzer for Solidity. docs/using/analyzer.md describes it. */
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
