import type { Detector } from '#functions/engines/solidity/detector.ts';
import { holderOf } from '#functions/engines/solidity/query/amounts.ts';
import { isPublicRun, movesOf, transactionsOf } from '#functions/engines/solidity/query/habits.ts';
import { mintsIn } from '#functions/engines/solidity/query/mints.ts';
import { isArgument } from '#functions/engines/solidity/query/taint.ts';
import { paidBy, pullsIn } from '#functions/engines/solidity/query/transfers.ts';
import { factorsOf, roundingOf } from '#functions/engines/solidity/query/units.ts';
import { siteOf } from '#functions/engines/solidity/query/wording.ts';
import { stepsOf } from '#functions/engines/solidity/trace/step.ts';
import { optionsOf, same, type Value } from '#functions/engines/solidity/trace/value.ts';

/** The quotient that turns an exact amount into its price, if that rounds down on any path. */
const flooredPriceOf = (price: Value, exact: Value) =>
  optionsOf(price).find(
    (each) =>
      roundingOf(each) === 'down' &&
      factorsOf(each.operands[0] ?? each).some((factor) => same(factor, exact)) &&
      each.operands[1]?.kind !== 'constant',
  );

export const roundingForCaller: Detector = {
  id: 'rounding-for-caller',
  severity: 'minor',
  confidence: 'medium',
  category: 'math-operations',
  weakness: 'rounding',
  swc: [],
  description:
    'Where the caller names what they get, what they give for it must be rounded up. Rounded down, it can be nothing at all.',
  exploit:
    'An attacker asks again and again for an amount so small that its price rounds to zero. It pays best once a share is worth many units.',
  recommendation: 'Round up what the caller pays or gives up, and round down what they receive.',

  *detect({ deployed }, say) {
    for (const run of deployed.flatMap(transactionsOf).filter(isPublicRun)) {
      const credits = movesOf(run).filter(({ slot }) => holderOf(slot));
      const got = [
        ...paidBy(run)
          .filter(({ isNft }) => !isNft)
          .map(({ amount }) => amount),
        ...mintsIn(run).map(({ amount }) => amount),
      ].filter(isArgument);
      const burnt = stepsOf('call', run.steps)
        .filter(({ name }) => /^burn/.test(name))
        .flatMap((step) => step.args.map((amount) => ({ step, amount })));
      const given = [
        ...credits.flatMap(({ write, losses }) =>
          losses.slice(0, 1).map((amount) => ({ step: write, amount })),
        ),
        ...pullsIn(run).map(({ call, amount }) => ({ step: call, amount })),
        ...burnt,
      ];
      for (const exact of got)
        for (const { step, amount } of given.some((each) => same(each.amount, exact)) ? [] : given) {
          const price = flooredPriceOf(amount, exact);
          if (price)
            yield {
              title: `${say.entry(run)} rounds in the caller’s favour`,
              detail: `The caller gets exactly ${say.code(exact)}, and gives ${say.code(price)} for it, which is rounded down.`,
              group: run.contract.definition,
              at: [siteOf(step), price.node],
            };
        }
    }
  },
};
