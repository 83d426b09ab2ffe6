import { type Call, usesOf } from '#functions/engines/solidity/trace/step.ts';
import { closure, isOperation, partsOf, type Value } from '#functions/engines/solidity/trace/value.ts';
import { isNow } from './units.ts';

/** Where the routers of Uniswap v2, Curve and their forks take the least amounts that the caller will accept. */
const minimumPositions: [name: RegExp, positions: number[]][] = [
  [/^swapExact(ETH|AVAX|BNB)For/, [0]],
  [/^swapExactTokensFor/, [1]],
  [/^addLiquidity$/, [4, 5]],
  [/^removeLiquidity$/, [3, 4]],
  [/^(add|remove)Liquidity(ETH|AVAX|BNB)/, [2, 3]],
  [/^exchange(_underlying)?$/, [3]],
  [/^add_liquidity$/, [1]],
  [/^remove_liquidity_one_coin$/, [2]],
];

const wordsOf = (name: string) => name.split(/_|\d+|(?<=[a-z])(?=[A-Z])/).map((word) => word.toLowerCase());

/** Any other exchange says by a parameter's name which is the least amount, as in `amountOutMinimum` or `min_dy`. */
function isMinimum(name: string) {
  const words = wordsOf(name);
  return (
    words.some((word) => /^min(imum)?$/.test(word)) &&
    words.some((word) => /^(amounts?|out|output|return|dy|shares|received?|tokens?|liquidity|lp)$/.test(word))
  );
}

/** A call's arguments by name, with the members of those that are structs. */
function namedArgumentsOf({ args, declaration }: Call): [string, Value][] {
  const records = closure(args, (each) => (each.kind === 'record' && each.rest ? [each.rest] : []));
  const named = args.map((value, index): [string, Value] => [
    declaration?.parameters.parameters[index]?.name ?? '',
    value,
  ]);
  const members = records.flatMap((each) => (each.kind === 'record' ? [...each.members] : []));
  // A member that is assigned later comes first, and replaces the one that the struct was built with.
  return [...named, ...new Map(members.toReversed())];
}

/** The limits that a call to an exchange sets on its price and its time. Other calls have none. */
export function limitsOf(call: Call): { minimums: Value[]; deadline?: Value } {
  const { name, args, isView } = call;
  const positions = minimumPositions.find(([pattern]) => pattern.test(name))?.[1] ?? [];
  const named = isView ? [] : namedArgumentsOf(call);
  const byName = named.filter(([key]) => isMinimum(key)).map(([, value]) => value);
  const minimums = byName.length > 0 ? byName : positions.flatMap((index) => args[index] ?? []);
  const last = positions.length > 0 && /^swap|Liquidity/.test(name) ? args.at(-1) : undefined;
  const deadline = named.find(([key]) => wordsOf(key).includes('deadline'))?.[1] ?? last;
  return { minimums, deadline: minimums.length > 0 ? deadline : undefined };
}

/** A pool's answer to what a trade would give now. */
export const isQuote = (value: Value) =>
  value.kind === 'result' &&
  /^(getAmounts(Out|In)|get_dy(_underlying)?|quoteExact\w+|calc_withdraw_one_coin|calc_token_amount)$/.test(
    value.name,
  );

/** The reserves or the price of a pool of Uniswap v2, v3 or their forks. */
export const isPoolState = (value: Value) =>
  value.kind === 'result' && ['getReserves', 'slot0', 'globalState'].includes(value.name);

/** A read of a Chainlink feed, or of one that copies its interface. */
export const isFeedRead = ({ name }: Call) => name === 'latestRoundData' || name === 'latestAnswer';

/** The place of `updatedAt` among the values that Chainlink's `latestRoundData` returns. */
const UPDATED_AT = '.3';

/** Whether a run holds the time of a feed's answer against the clock, or passes it on for its receiver to. */
export function isAgeChecked({ run, result }: Call) {
  const isTime = (value: Value) => isOperation(value, UPDATED_AT) && value.operands[0] === result;
  // Testing the time against zero says nothing of its age.
  return run.steps.some((step) => {
    const parts = partsOf(...usesOf(step));
    return parts.some(isTime) && (step.kind !== 'check' || parts.some(isNow));
  });
}
