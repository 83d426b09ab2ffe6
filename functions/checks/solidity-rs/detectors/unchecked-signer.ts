import type { Detector } from '#functions/engines/solidity/detector.ts';
import { isSupplied, valuesUsedIn } from '#functions/engines/solidity/query/taint.ts';
import { siteOf } from '#functions/engines/solidity/query/wording.ts';
import {
  isOperation,
  isSlot,
  numberOf,
  optionsOf,
  partsOf,
  same,
  type Value,
} from '#functions/engines/solidity/trace/value.ts';

export const uncheckedSigner: Detector = {
  id: 'unchecked-signer',
  severity: 'medium',
  confidence: 'medium',
  category: 'volatile-code',
  weakness: 'signature',
  swc: ['SWC-122'],
  description:
    '`ecrecover` does not revert on an invalid signature. It returns the zero address, which equals any address that has not been set.',
  exploit:
    'An attacker submits a malformed signature for the zero address, or for a record that has no owner, and it is accepted.',
  recommendation:
    'Reject a recovered address of zero, or use a library that does, such as OpenZeppelin’s `ECDSA.recover`.',

  *detect(analysis, say) {
    for (const step of analysis.steps('builtin')) {
      if (step.name !== 'ecrecover' || !step.run.isExposed) continue;
      const tests = [...valuesUsedIn(step.run)].filter((each) => isOperation(each, '==', '!='));
      const comparedWith = (value: Value) =>
        tests
          .flatMap(({ operands }) =>
            operands.some((side) => optionsOf(side).some((option) => same(option, value))) ? operands : [],
          )
          .filter((side) => !optionsOf(side).some((option) => same(option, value)));
      const isTestedForZero = (value: Value) => comparedWith(value).some((other) => numberOf(other) === 0n);
      // A signer that the contract has been configured with is not zero.
      const isNeverSet = (other: Value) =>
        isSlot(other) &&
        step.run.contract.writesTo(other).length === 0 &&
        step.run.contract.variables.includes(other.variable);
      const expected = comparedWith(step.result).find(
        (other) => (partsOf(other).some(isSupplied) || isNeverSet(other)) && !isTestedForZero(other),
      );
      if (!expected || isTestedForZero(step.result)) continue;
      yield {
        title: `${say.entry(step.run)} accepts an invalid signature for the zero address`,
        detail: `${say.path(step)} compares the result of ${say.code(step.node)} with ${say.code(expected)}, and requires neither to be non-zero.`,
        group: step.run.entry,
        at: [siteOf(step)],
      };
    }
  },
};
