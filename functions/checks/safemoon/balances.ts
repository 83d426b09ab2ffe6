import { wordAt } from '#functions/engines/evm/chain/bytes.ts';
import { addressText, numberText } from '#functions/engines/evm/chain/call-text.ts';
import type { Writer } from '#functions/engines/evm/fuzzing/exercise.ts';
import type { Property } from '#functions/engines/evm/fuzzing/property.ts';
import { OUTSIDER, type Target, USERS, wordsIn } from '#functions/engines/evm/fuzzing/target.ts';
import { rules } from './rules.ts';
import type { Token } from './token.ts';

/** Tokens sent to these are burnt, and may or may not still count in the supply. */
const GRAVES = [0n, 0xdeadn];
const MAX_HOLDERS = 40;

export interface Balances {
  supply?: bigint;
  /** An account is left out when its getter reverts. */
  held: Map<bigint, bigint>;
}

const sum = (numbers: bigint[]) => numbers.reduce((total, each) => total + each, 0n);
const abs = (number: bigint) => (number < 0n ? -number : number);

/** Tokens that keep shares round each balance down. */
const dustOf = ({ supply = 0n, held }: Balances) => BigInt(2 * held.size) + (supply >> 50n);

/** The token's balances, and the two properties that they decide. */
export function balanceSuite(target: Target, token: Token, writers: Writer<Balances>[]) {
  const { chain, world } = target;
  const holders = new Set([...target.addresses, OUTSIDER, ...GRAVES]);
  // A fee may go to any address with no event, but not without that address being hashed as a mapping's key.
  const suspects = new Set<bigint>();
  chain.tracer.hashed = (input) => {
    const isAddress = input.length === 64 && input.readBigUInt64BE(0) === 0n && input.readUInt32BE(8) === 0;
    if (isAddress) suspects.add(wordAt(input));
  };

  function read(): Balances {
    const held = new Map<bigint, bigint>();
    for (const holder of holders) {
      const balance = token.balanceOf(holder);
      if (balance !== undefined) held.set(holder, balance);
    }
    return { supply: token.totalSupply(), held };
  }

  /** How much more the supply rose than the balances did, for each way of counting the graves. */
  function driftsOf(before: Balances, after: Balances) {
    return [[], [0n], GRAVES].map((uncounted) => {
      const counted = [...before.held.keys()].filter((holder) => !uncounted.includes(holder));
      const [was = 0n, is = 0n] = [before, after].map(({ held }) =>
        sum(counted.map((holder) => held.get(holder) ?? 0n)),
      );
      return { counted, was, is, drift: (after.supply ?? 0n) - (before.supply ?? 0n) - (is - was) };
    });
  }
  const isReadable = ({ supply, held }: Balances, other: Balances) =>
    supply !== undefined && held.size === other.held.size;
  const agree = (before: Balances, after: Balances) =>
    driftsOf(before, after).some(({ drift }) => abs(drift) <= dustOf(before) + dustOf(after));

  const supplyIsConserved: Property<Balances> = {
    rule: rules.supply,
    key: '',
    writers,
    statement: 'The balances change in all by as much as the total supply does.',
    judge({ before: known, after: seen, receipt, changed, rewound }) {
      if (!receipt.ok) return false;
      if (agree(known, seen)) return true;
      for (const suspect of [...suspects])
        if (holders.size < MAX_HOLDERS && token.balanceOf(suspect)) holders.add(suspect);
      suspects.clear();
      const [before, after] = [rewound(read), read()];
      if (holders.size >= MAX_HOLDERS || !isReadable(before, after) || !isReadable(after, before))
        return false;
      const [all] = driftsOf(before, after);
      if (!all || agree(before, after)) return true;
      const { counted, was, is, drift } = all;
      const dust = dustOf(before) + dustOf(after);
      // Some tokens set fees aside in records of their own, as part of the supply, and pay them out later.
      const moved = counted.filter((holder) => before.held.get(holder) !== after.held.get(holder));
      // Where many balances move, a rate has moved them, and only the two parties' slots were written.
      const written = moved.length > 3 ? 2 : moved.length;
      const isSetAside = changed.size > written + Number(before.supply !== after.supply);
      const isCovered = driftsOf(before, after).some(({ is }) => is <= (after.supply ?? 0n) + dust);
      if (isSetAside && (drift > 0n || isCovered)) return true;
      const holding = counted.filter(
        (holder) => before.held.get(holder) || after.held.get(holder) || USERS.includes(holder),
      );
      return {
        detail: `The balances ${drift < 0n ? 'gain' : 'lose'} ${numberText(abs(drift))} tokens that the supply does not.`,
        evidence: [
          {
            name: 'sum of balances',
            code: holding.map((holder) => token.code(holder)).join(' + '),
            before: was,
            after: is,
          },
          { name: 'total supply', code: token.code(), before: before.supply, after: after.supply ?? 0n },
        ],
        condition:
          drift < 0n
            ? `after0 + before1 <= before0 + after1 + ${dust}`
            : `after0 + before1 + ${dust} >= before0 + after1`,
      };
    },
  };

  const thirdPartiesKeepTheirs: Property<Balances> = {
    rule: rules.thirdParty,
    key: '',
    writers,
    statement: "No call lowers the balance of a holder who hasn't sent or approved it.",
    judge({ before, after, step, receipt }) {
      // A holder named in the call may have approved it, or be subject to a role. The outsider has neither excuse.
      const parties = step.from === OUTSIDER ? [] : [step.from, ...wordsIn(step.args)];
      const [supplyWas = 0n, supplyIs = 0n] = [before.supply, after.supply];
      for (const holder of USERS.filter((user) => !parties.includes(user))) {
        const [was, is] = [before.held.get(holder), after.held.get(holder)];
        if (was === undefined || is === undefined) continue;
        const dust = 2n + (was >> 40n);
        // A rebase lowers every balance with the supply.
        const keepsShare = supplyIs < supplyWas && (is + dust) * supplyWas >= was * supplyIs;
        if (is + dust >= was || keepsShare) continue;
        const name = addressText(holder, world.names);
        return {
          detail: `${name} loses ${numberText(was - is)} tokens in a call by ${addressText(step.from, world.names)}.`,
          evidence: [{ name: `${name}'s balance`, code: token.code(holder), before: was, after: is }],
          condition: `after0 + ${dust} >= before0`,
        };
      }
      return receipt.ok && USERS.some((user) => before.held.get(user));
    },
  };
  return { read, properties: [thirdPartiesKeepTheirs, supplyIsConserved] };
}
