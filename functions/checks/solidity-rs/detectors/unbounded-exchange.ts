import type { Detector } from '#functions/engines/solidity/detector.ts';
import { supplyChangesIn } from '#functions/engines/solidity/query/amounts.ts';
import { allStepsOf, calleesOf, deepSourcesOf } from '#functions/engines/solidity/query/callees.ts';
import { comparisonsOf } from '#functions/engines/solidity/query/facts.ts';
import { isSender } from '#functions/engines/solidity/query/guards.ts';
import { isPublicRun, transactionsOf } from '#functions/engines/solidity/query/habits.ts';
import { isQuote, limitsOf } from '#functions/engines/solidity/query/markets.ts';
import { mintsIn } from '#functions/engines/solidity/query/mints.ts';
import { isArgument } from '#functions/engines/solidity/query/taint.ts';
import { ownerOfBalance, paidBy, tokenTransfersIn } from '#functions/engines/solidity/query/transfers.ts';
import { isClock } from '#functions/engines/solidity/query/units.ts';
import { headOf, siteOf } from '#functions/engines/solidity/query/wording.ts';
import { integerTypeOf, isAccount } from '#functions/engines/solidity/syntax/nodes.ts';
import { type Run, stepsOf } from '#functions/engines/solidity/trace/step.ts';
import {
  isGlobal,
  isOperation,
  isSlot,
  optionsOf,
  same,
  sourcesOf,
  type Value,
} from '#functions/engines/solidity/trace/value.ts';

/** Reads that only count what there is. Any other answer in a rate is a price. */
const COUNTS = /^(balanceOf|totalSupply|decimals|allowance)$/;

/** What makes a rate move between the signing of a transaction and its turn: an outside price, or a curve. */
function moverOf(amount: Value): Value | undefined {
  const sources = deepSourcesOf(amount);
  const isRequest = (value: Value) =>
    (isArgument(value) && integerTypeOf(value.node)) || isGlobal(value, 'msg.value');
  if (!sources.some(isRequest) || !sources.some((each) => isOperation(each, '/'))) return undefined;
  const price = sources.find(
    (each) =>
      each.kind === 'result' &&
      !COUNTS.test(each.name) &&
      (each.answers().length === 0 || /price/i.test(each.name)) &&
      (each.isView || isQuote(each)) &&
      !isAccount(each.node) &&
      !/fee|royalt/i.test(each.name),
  );
  const isLive = (value: Value) => isSlot(value) || ownerOfBalance(value);
  const curve = sources.find(
    (each) =>
      isOperation(each, '/') &&
      [isRequest, isLive].every((test) => deepSourcesOf(...each.operands.slice(1)).some(test)) &&
      sourcesOf(...each.operands.slice(1)).some((part) => isOperation(part, '+', '-')),
  );
  const power = sources.find(
    (each) => isOperation(each, '*') && each.operands.every((factor) => sourcesOf(factor).some(isRequest)),
  );
  return price ?? curve ?? (sources.some(isLive) ? power : undefined);
}

/** Whether the caller passes a number that is held against something worked out, or that is handed to an exchange as its limit. */
function hasLimit(run: Run, amounts: Value[]) {
  const feeds = new Set(deepSourcesOf(...amounts));
  const isLimit = (value: Value) =>
    optionsOf(value).some(
      (each) =>
        (isArgument(each) || isGlobal(each, 'msg.value')) && ![...feeds].some((feed) => same(feed, each)),
    );
  const steps = allStepsOf(run);
  const compared = stepsOf('check', steps).flatMap(({ required }) =>
    required ? comparisonsOf(required) : [],
  );
  const isOutcome = (value: Value) =>
    value.kind !== 'constant' && !isClock(value) && !isArgument(value) && !isSlot(value);
  return (
    compared.some(
      ({ operator, left, right }) =>
        operator.startsWith('<') &&
        ((isLimit(left) && isOutcome(right)) || (isLimit(right) && isOutcome(left))),
    ) ||
    stepsOf('call', steps).some((call) =>
      limitsOf(call).minimums.some((each) => optionsOf(each).some(isArgument)),
    )
  );
}

export const unboundedExchange: Detector = {
  id: 'unbounded-exchange',
  severity: 'minor',
  confidence: 'medium',
  category: 'logical-issue',
  weakness: 'slippage',
  swc: ['SWC-114'],
  description:
    'A mint, a redemption or a purchase at a moving rate is a trade. Its rate may change between the signing of the transaction and its turn.',
  exploit:
    'The rate moves, or an attacker moves it and moves it back, and the user gets far less than they were shown.',
  recommendation:
    'Let the caller state the least that they will accept, or the most that they will pay, and a deadline.',

  *detect({ deployed }, say) {
    for (const run of deployed.flatMap(transactionsOf).filter(isPublicRun)) {
      const pulls = tokenTransfersIn(run.steps)
        .filter(({ from, isNft }) => from && isSender(from) && !isNft)
        .map(({ call, amount }) => ({ step: call, amount }));
      const burns = [run, ...stepsOf('call', run.steps).flatMap(calleesOf)].flatMap((each) =>
        supplyChangesIn(each, 'losses'),
      );
      const payouts = paidBy(run)
        .filter(({ to }) => optionsOf(to).some((each) => isSender(each) || isArgument(each)))
        .map(({ call, amount }) => ({ step: call, amount }));
      const [given, got] = [
        [...pulls, ...burns],
        [...mintsIn(run), ...payouts],
      ];
      if (got.length === 0 || (given.length === 0 && run.entry?.stateMutability !== 'payable')) continue;
      const [priced] = [...got, ...pulls].flatMap(({ step, amount }) => {
        const mover = moverOf(amount);
        return mover ? { step, amount, mover } : [];
      });
      if (!priced || hasLimit(run, [priced.amount])) continue;
      yield {
        title: `${say.entry(run)} exchanges at any rate`,
        detail: `In ${say.path(priced.step)}, the amount of ${say.code(siteOf(priced.step))} depends on ${say.code(priced.mover)}. No parameter bounds it.`,
        group: priced.mover.node,
        at: [headOf(run)],
      };
    }
  },
};
