import { encodeCall, encodeEntry, entryOf } from '#functions/engines/evm/chain/abi.ts';
import { MAX_WORD, wordAt } from '#functions/engines/evm/chain/bytes.ts';
import type { Random } from '#functions/engines/evm/chain/random.ts';
import type { Uniswap } from '#functions/engines/evm/chain/uniswap.ts';
import { ETHER } from '#functions/engines/evm/chain/world.ts';
import {
  type Move,
  type Step,
  type Target,
  transactionOf,
  USERS,
} from '#functions/engines/evm/fuzzing/target.ts';
import type { Token } from './token.ts';

const POOL_ETHER = 100n * ETHER;
/** Tokens limit the size of transfers, so smaller and smaller parts are tried. */
const PARTS = [1n, 10n, 100n, 10_000n];

const BUY = entryOf('swapExactETHForTokensSupportingFeeOnTransferTokens(uint256,address[],address,uint256)');
const SELL = entryOf(
  'swapExactTokensForETHSupportingFeeOnTransferTokens(uint256,uint256,address[],address,uint256)',
);
const ADD_LIQUIDITY = 'addLiquidityETH(address,uint256,uint256,uint256,address,uint256)';

/** A token's pool on Uniswap. */
export class Market {
  readonly moves: [buy: Move, sell: Move];
  /** Its address, once it is open. */
  pair = 0n;

  constructor(
    readonly token: Token,
    readonly uniswap: Uniswap,
  ) {
    const part = (random: Random, whole: bigint) => whole / random.pick([1n, 2n, 10n, 1000n]);
    this.moves = [
      { to: uniswap.router, entry: BUY, make: (random, from) => this.buy(from, part(random, ETHER)) },
      {
        to: uniswap.router,
        entry: SELL,
        make: (random, from) => this.sell(from, part(random, token.balanceOf(from) ?? 0n)),
      },
    ];
  }

  buy(from: bigint, value: bigint): Step {
    const path = [this.uniswap.weth, this.token.deployment.address];
    return { wait: 0n, from, move: this.moves[0], args: [0n, path, from, MAX_WORD], value };
  }

  sell(from: bigint, amount: bigint): Step {
    const path = [this.token.deployment.address, this.uniswap.weth];
    return { wait: 0n, from, move: this.moves[1], args: [amount, 1n, path, from, MAX_WORD], value: 0n };
  }

  /** Whether the pool could be given tokens and ether. */
  open(holder: bigint, amount: bigint): boolean {
    const { world, chain, address } = this.token.deployment;
    const { router, factory, weth } = this.uniswap;
    // Some tokens cap an allowance at 96 bits, but all take the largest number for "no limit".
    for (const account of [holder, ...USERS]) this.token.approve(account, router, MAX_WORD);
    const isOpen = PARTS.some((part) => {
      const data = encodeCall(ADD_LIQUIDITY, address, amount / part, 0n, 0n, holder, MAX_WORD);
      return world.act({
        kind: 'call',
        from: holder,
        to: router,
        data,
        value: POOL_ETHER,
        note: 'addLiquidityETH',
      }).ok;
    });
    const pair = wordAt(
      chain.view({ from: holder, to: factory, data: encodeCall('getPair(address,address)', address, weth) })
        .output,
    );
    if (pair > 0n) world.name(pair, 'pair');
    this.pair = pair;
    return isOpen;
  }
}

/** Makes insiders' calls with these arguments, and keeps the first after which a goal is met. */
function reach(
  { world, chain, insiders, moves }: Target,
  argumentsFor: (types: string, from: bigint) => bigint[] | undefined,
  isMet: () => boolean,
) {
  for (const { to, entry } of moves)
    for (const from of insiders) {
      const args = argumentsFor(entry.inputs.map(({ type }) => type).join(), from);
      const snapshot = chain.snapshot();
      const value = entry.stateMutability === 'payable' ? 1000n * ETHER : 0n;
      if (
        args &&
        world.act({ kind: 'call', from, to, data: encodeEntry(entry, args), value, note: entry.name }).ok &&
        isMet()
      )
        return [`${world.names.get(from)} calls ${entry.name || entry.type}`];
      chain.revert(snapshot);
    }
  return [];
}

/** Brings a token to life as its launch would: some supply, a pool, three holders, and trading switched on. */
export function launch(target: Target, token: Token): { market?: Market; staging: string[] } {
  const { chain, uniswap } = target;
  const [alice = 0n, bob = 0n] = USERS;
  const supply = 1_000_000n * ETHER;
  const minting = (types: string, from: bigint) =>
    ({ 'address,uint256': [from, supply], uint256: [supply], '': [] })[types];
  const hasSupply = () => token.richest().balance > 0n;
  const switches = (types: string) => ({ bool: [1n], '': [] })[types];
  const succeeds = (act: () => boolean) => {
    const snapshot = chain.snapshot();
    const ok = act();
    chain.revert(snapshot);
    return ok;
  };
  const staging = hasSupply()
    ? []
    : reach(target, minting, hasSupply).map((call) => `${call} for some tokens`);
  const { holder, balance } = token.richest();
  const share = (user: bigint) => PARTS.some((part) => token.give(holder, user, balance / 250n / part + 1n));
  const circulates = () =>
    succeeds(() => share(alice) && token.give(alice, bob, (token.balanceOf(alice) ?? 0n) / 10n + 1n));
  if (!circulates())
    staging.push(...reach(target, switches, circulates).map((call) => `${call} to allow transfers`));

  if (USERS.filter(share).length > 0)
    staging.push('alice, bob and carol are given up to 0.4% of the tokens each');
  const market = uniswap && new Market(token, uniswap);
  if (!market?.open(holder, balance / 5n)) return { staging };
  staging.push('A Uniswap v2 pool is given tokens and 100 ether');
  const trades = () => succeeds(() => chain.call(transactionOf(market.buy(bob, ETHER / 100n))).ok);
  if (!trades()) staging.push(...reach(target, switches, trades).map((call) => `${call} to allow trading`));
  return { market, staging };
}
