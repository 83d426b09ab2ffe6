import type { Check } from '#functions/checks/check.ts';
import { analyse, analysesOf, combined } from '#functions/engines/solidity/analyse.ts';
import { countOf } from '#shared/domain/common/format.ts';
import { detectors } from './registry.ts';

/** Assay's own static analyzer for Solidity. docs/using/analyzer.md describes it. */
export const solidityRs: Check = async ({ compilation, log }) => {
  const { units } = await compilation('with partial units');
  for (const { targets, solcVersion } of units)
    log(`Running ${detectors.length} detectors on ${countOf(targets.length, 'file')} (solc ${solcVersion})`);
  return combined(analysesOf(units).map((analysis) => analyse(analysis, detectors)));
};
