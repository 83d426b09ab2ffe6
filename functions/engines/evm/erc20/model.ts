import type { Environment } from '#functions/engines/evm/symbolic/machine.ts';
import {
  anyStorage,
  emptyStorage,
  placeOf,
  remembered,
  type Storage,
  sameValue,
  written,
} from '#functions/engines/evm/symbolic/slots.ts';
import {
  all,
  any,
  choice,
  constant,
  differs,
  fixedValue,
  quotient,
  sum,
  type Term,
  unknown,
} from '#functions/engines/evm/symbolic/term.ts';
import { type Ledger, ledgerOf, type Parties } from './observation.ts';
import type { Method } from './standard.ts';
import { type Subject, slotsBehind } from './subject.ts';
import { SymbolicWorld } from './symbolic-world.ts';

const account = (name: string) => unknown(name, 160);

/** Any parties, and any amount. */
export const anyParties = (method: Method): Parties<Term> => ({
  caller: account(method === 'transferFrom' ? 'spender' : 'from'),
  from: account('from'),
  to: account('to'),
  other: account('other'),
  otherSpender: account('other spender'),
  amount: unknown('amount'),
});

/** Nobody can sign as the zero address, or as the token. */
export const canSign = ({ token }: Subject, signer: Term) => all(signer, differs(signer, token));

/** The balances of the three accounts together, each counted once. */
export const heldBy = ({ from, to, other }: Parties<Term>, ledger: Ledger<Term>) =>
  sum(
    ledger.from,
    choice(differs(to, from), ledger.to, constant(0)),
    choice(all(differs(other, from), differs(other, to)), ledger.other, constant(0)),
  );

/** The storage of the deployed token, as it now is. */
export function currentStorage({ sandbox }: Subject): Storage {
  const values = new Map(sandbox.storage);
  const entries = [...values]
    .filter(([, value]) => value !== 0n)
    .map(([slot, value]) => ({ slot: constant(slot), value: constant(value) }));
  return remembered((slot) => {
    const fixed = fixedValue(slot);
    return fixed === undefined ? written(emptyStorage, entries)(slot) : constant(values.get(fixed) ?? 0n);
  });
}

/** The chain as it now is, `wait` seconds on, for a transaction that `origin` signs. */
export function currentEnvironment(
  { sandbox, environment }: Subject,
  origin: Term,
  wait = constant(0),
): Environment {
  const { block } = sandbox.deployment.chain;
  const facts: Record<string, Term> = {
    origin,
    timestamp: sum(constant(block.timestamp), wait),
    number: sum(constant(block.number), quotient(sum(wait, constant(11)), constant(12))),
    chainid: constant(1),
    extcodesize: constant(0),
    extcodehash: constant(0),
  };
  return {
    ...environment,
    immutables: new Map(),
    fact: (name, bits, args) => facts[name] ?? unknown(name, bits, args),
  };
}

/**
 * The token's settings as they now are, with any balances and allowances for the parties. Those are what
 * ordinary calls can bring about, so a counterexample from here can be replayed.
 */
export function looseStorage(subject: Subject, method: Method, parties: Parties<Term>, mayGrow: boolean) {
  const { supply, ...ledger } = ledgerOf(
    new SymbolicWorld(subject.environment, anyStorage),
    subject,
    method,
    parties,
  );
  const slots = [
    ...Object.values(ledger).flatMap(slotsBehind).filter(placeOf),
    ...(mayGrow ? subject.supplySlots : []),
  ];
  const current = currentStorage(subject);
  return remembered((slot) =>
    choice(any(...slots.map((loose) => sameValue(slot, loose))), anyStorage(slot), current(slot)),
  );
}
