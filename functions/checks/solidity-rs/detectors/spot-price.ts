import type { Detector } from '#functions/engines/solidity/detector.ts';
import { stepsAfter } from '#functions/engines/solidity/query/facts.ts';
import { siteOf } from '#functions/engines/solidity/query/wording.ts';
import { type StepOf, stepsOf } from '#functions/engines/solidity/trace/step.ts';
import { isOperation, same, sourcesOf, type Value } from '#functions/engines/solidity/trace/value.ts';

/** The first value of each is a reserve or a price in Uniswap v2, v3 and their forks. */
const poolReadings = ['getReserves', 'slot0'];

const balancesIn = (value: Value) =>
  sourcesOf(value).filter((each) => each.kind === 'result' && each.name === 'balanceOf');

/** One account's balance of a token, divided by its balance of another, in a run that trades neither. */
function ratioOfBalances({ operator, left, right, run }: StepOf<'arithmetic'>) {
  if (
    operator !== '/' ||
    left.operands.includes(right) ||
    sourcesOf(right).some((each) => isOperation(each, '+', '-'))
  )
    return undefined;
  const [[above], [below]] = [balancesIn(left), balancesIn(right)];
  if (
    !above ||
    !below ||
    !same(above.operands[1], below.operands[1]) ||
    same(above.operands[0], below.operands[0])
  )
    return undefined;
  const trades = stepsOf('call', run.steps).some(
    ({ isView, target }) =>
      !isView && [...above.operands, ...below.operands].some((each) => same(each, target)),
  );
  return trades ? undefined : { above, below };
}

export const spotPrice: Detector = {
  id: 'spot-price',
  severity: 'major',
  confidence: 'medium',
  category: 'logical-issue',
  weakness: 'spot-price',
  swc: [],
  description:
    'The current reserves or price of a pool can be moved at will within one transaction, and moved back at little cost.',
  exploit:
    'An attacker takes a flash loan, skews the pool, calls the function at the false price, and restores the pool.',
  recommendation: 'Value assets with a time-weighted average or an independent oracle.',

  *detect(analysis, say) {
    for (const step of analysis.steps('arithmetic')) {
      const ratio = ratioOfBalances(step);
      if (ratio)
        yield {
          title: `${say.place(siteOf(step))} takes a price from a pool’s current balances`,
          detail: `${say.path(step)} divides ${say.code(ratio.above)} by ${say.code(ratio.below)}. A trade or a flash loan changes both.`,
          severity: 'medium',
          at: [siteOf(step), ratio.above.node, ratio.below.node],
        };
    }

    for (const call of analysis.steps('call')) {
      if (!poolReadings.includes(call.name)) continue;
      const { run, result, target } = call;
      const reads = (value: Value, component: string) =>
        sourcesOf(value).some((each) => isOperation(each, component) && each.operands[0] === result);
      // Trading with the pool itself is rightly done at its own price, and an average is built from such prices.
      const isExempt = stepsOf('call', run.steps).some(
        ({ name, isView, args, target: callee }) =>
          /^(swap|addLiquidity|price[01]CumulativeLast)/.test(name) ||
          (name === 'mint' && args.length === 1) ||
          (!isView && same(callee, target)),
      );
      if (isExempt) continue;

      const price = stepsOf('arithmetic', stepsAfter(call)).find(({ operator, left, right }) => {
        if (call.name === 'slot0')
          return (
            (operator === '*' && reads(left, '.0') && reads(right, '.0')) ||
            (operator === '**' && reads(left, '.0'))
          );
        // A swap's quote adds the trade to a reserve. A price is their bare ratio.
        const isRatio =
          (reads(left, '.0') && reads(right, '.1')) || (reads(left, '.1') && reads(right, '.0'));
        const checksProduct = left.operands.includes(right);
        return (
          operator === '/' &&
          isRatio &&
          !checksProduct &&
          !sourcesOf(right).some((each) => isOperation(each, '+', '-'))
        );
      });
      if (!price) continue;
      yield {
        title: `${say.place(call.node)} takes a price from a pool’s current state`,
        detail: `${say.path(call)} reads ${say.code(call.node)} and turns it into a price with ${say.code(siteOf(price))}.`,
        at: [call.node, siteOf(price)],
      };
    }
  },
};
