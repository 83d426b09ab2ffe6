import { MAX_WORD } from '#functions/engines/evm/chain/bytes.ts';
import { DEPLOYER } from '#functions/engines/evm/chain/world.ts';
import type { Parties } from './observation.ts';
import { people, type Scene } from './scenes.ts';
import type { Method } from './standard.ts';
import type { Trial } from './trial.ts';

const { alice, bob, carol, dave, erin } = people;

type Variation = Partial<Parties<bigint>> & { allowance?: bigint };

/**
 * The calls that an auditor would try first, the plainest first. They refute most flawed tokens with an
 * example that is easy to read, and work on code that the symbolic executor can't follow. They prove nothing.
 */
export function probesOf(scene: Scene, method: Method, token: bigint): Trial[] {
  const { funds, holder } = scene;
  const part = (funds * 2n) / 5n || funds;

  function trial({ allowance, ...changed }: Variation): Trial {
    const from = changed.from ?? alice;
    const caller = method === 'transferFrom' ? carol : from;
    const parties = { caller, from, to: bob, other: dave, otherSpender: erin, amount: part, ...changed };
    const spender = method === 'approve' ? parties.to : parties.caller;
    const approved = allowance ?? (method === 'transferFrom' ? funds : 0n);
    const needsFunds = method === 'transfer' || method === 'transferFrom';
    return {
      scene,
      method,
      parties,
      balances: needsFunds && from !== holder ? [[from, funds]] : [],
      allowances: approved > 0n ? [[from, spender, approved]] : [],
      settings: [],
    };
  }

  const bystanders = [DEPLOYER, token, 0n, 0xdeadn].map((other) => ({ other }));
  const edges = [{ amount: 0n }, { to: 0n }, { amount: 1n }, { amount: MAX_WORD }];
  const transfers: Variation[] = [
    {},
    { to: alice },
    { amount: funds },
    { amount: funds + 1n, allowance: method === 'transferFrom' ? 2n * funds + 1n : 0n },
    ...edges,
    ...bystanders,
  ];
  // The holder needs no funds first, which makes the shortest example.
  const first = holder === undefined ? [] : [{ from: holder }, { from: holder, to: holder }];
  const variations: Record<Method, Variation[]> = {
    totalSupply: [{}],
    balanceOf: [{ other: holder ?? alice }, { other: 0n }],
    allowance: [{ other: alice, otherSpender: bob }],
    transfer: [...first, ...transfers],
    transferFrom: [
      ...first,
      ...transfers,
      { allowance: 0n },
      { allowance: part - 1n },
      { allowance: part },
      { allowance: MAX_WORD },
      { to: carol },
      { caller: alice },
      { caller: DEPLOYER, allowance: 0n },
    ],
    approve: [{}, { allowance: funds }, { allowance: funds, amount: 0n }, { to: alice }, ...edges],
  };
  return variations[method].map(trial);
}
