import { type ModelCheckerResult, tallyText } from '#shared/domain/proof.ts';
import { proofAppendix } from '#shared/domain/proof-matrix.ts';

const NAMES_SHOWN = 4;

/** Each contract's verdicts in sum, what is left open and why, and the assumptions. Findings tell the rest. */
export function verdictsText(results: ModelCheckerResult[]): string[] {
  const { contracts, remarks, assumptions } = proofAppendix(results);
  const blocks = contracts.map(({ label, results: own }) => {
    const open = remarks.filter(({ contract }) => contract === label);
    const lines = open.map(({ properties, text }) => {
      const more = properties.length > NAMES_SHOWN ? ` and ${properties.length - NAMES_SHOWN} more` : '';
      return `  ${properties.slice(0, NAMES_SHOWN).join(', ')}${more}: ${text}`;
    });
    return [`${label}: ${tallyText(own)}`, ...lines].join('\n');
  });
  return assumptions.length > 0 ? [...blocks, ['The proofs assume:', ...assumptions].join('\n  ')] : blocks;
}
