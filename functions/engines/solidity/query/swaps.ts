import type { Call } from '#functions/engines/solidity/trace/step.ts';
import type { Value } from '#functions/engines/solidity/trace/value.ts';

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

/** Uniswap v3 takes them as members of a struct. */
const minimumMembers = ['amountOutMinimum', 'amount0Min', 'amount1Min'];

/** The limits that a call to an exchange sets on its price and its time. Other calls have none. */
export function limitsOf({ name, args }: Call): { minimums: Value[]; deadline?: Value } {
  const [first] = args;
  if (first?.kind === 'record') {
    const minimums = minimumMembers.flatMap((member) => first.members.get(member) ?? []);
    return { minimums, deadline: minimums.length > 0 ? first.members.get('deadline') : undefined };
  }
  const positions = minimumPositions.find(([pattern]) => pattern.test(name))?.[1] ?? [];
  const hasDeadline = positions.length > 0 && /^swap|Liquidity/.test(name);
  return {
    minimums: positions.flatMap((index) => args[index] ?? []),
    deadline: hasDeadline ? args.at(-1) : undefined,
  };
}
