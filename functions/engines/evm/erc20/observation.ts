import { wordAt } from '#functions/engines/evm/symbolic/bytes.ts';
import type { Path } from '#functions/engines/evm/symbolic/execute.ts';
import { Stuck } from '#functions/engines/evm/symbolic/machine.ts';
import { placeOf, sameValue } from '#functions/engines/evm/symbolic/slots.ts';
import {
  all,
  any,
  atMost,
  choice,
  constant,
  equal,
  fresh,
  isFalse,
  not,
  type Term,
} from '#functions/engines/evm/symbolic/term.ts';
import { keysOf } from '#shared/domain/common/fields.ts';
import { type EventName, type Getter, type Method, topics } from './standard.ts';

/** A token in some state. The properties are stated once, and judged both on symbols and on a real EVM. */
export interface World {
  /** Makes a call, and lets `look` see how it went and the state that it left. The world itself stays as it is. */
  call<T>(method: Method, caller: Term, args: Term[], look: (call: Call) => T): T;
}

export interface Call {
  paths: Path[];
  after: World;
  /** The slots that it may change, and when it does. */
  changes(): { slot: Term; when: Term }[];
}

/**
 * For `approve`, `from` is the owner and `to` the spender. Only `transferFrom` has a `caller` apart from `from`.
 * `other` and `otherSpender` are bystanders, and the getters' arguments.
 */
export type Parties<T> = Record<'caller' | 'from' | 'to' | 'other' | 'otherSpender' | 'amount', T>;

/** What the token's own getters say. `allowance` is the one that the call may change. */
export type Ledger<T> = Record<'from' | 'to' | 'other' | 'supply' | 'allowance' | 'otherAllowance', T>;

export interface TokenEvent {
  name: EventName;
  when: Term;
  from: Term;
  to: Term;
  amount: Term;
}

export interface Outcome {
  /** It didn't revert. */
  returned: Term;
  hasWord: Term;
  word: Term;
  /** It returned, and didn't return false. */
  succeeded: Term;
}

export interface Observation extends Parties<Term>, Outcome {
  method: Method;
  spender: Term;
  before: Ledger<Term>;
  after: Ledger<Term>;
  events: TokenEvent[];
  changesStorage: Term;
  /** It changes storage outside the mappings and arrays, other than the total supply. */
  changesVariable: Term;
  /** The same call from the same state, but for this. */
  butFor(changed: Partial<Parties<Term>>): Outcome;
}

/** Asks the getters, and is nobody's account. */
export const OBSERVER = 0x0b5e7e70000000000000000000000000000b5e7en;

/** A value from whichever path is taken. Where the code can't be followed, it may be anything. */
function merged(paths: Path[], read: (path: Path) => Term, otherwise: Term, bits: number): Term {
  const lost = any(...paths.filter(({ end }) => end instanceof Stuck).map(({ condition }) => condition));
  return paths
    .filter(({ end }) => end === 'returned')
    .reduce(
      (rest, path) => choice(path.condition, read(path), rest),
      choice(lost, fresh('lost', bits), otherwise),
    );
}

function outcomeOf({ paths }: Call): Outcome {
  const flag = (read: (path: Path) => Term) => merged(paths, read, constant(false), 1);
  const hasWord = ({ output }: Path) => constant(output.length >= 32);
  const word = ({ output }: Path) => wordAt(output, 0);
  return {
    returned: flag(() => constant(true)),
    hasWord: flag(hasWord),
    word: merged(paths, word, constant(0), 256),
    succeeded: flag((path) => any(not(hasWord(path)), word(path))),
  };
}

function eventsOf({ paths }: Call): TokenEvent[] {
  return keysOf(topics).flatMap((name) =>
    paths.flatMap(({ condition, end, logs }): TokenEvent[] => {
      if (end instanceof Stuck) {
        const [from, to, amount] = [fresh('from'), fresh('to'), fresh('amount')];
        return [{ name, when: all(condition, fresh('logged', 1)), from, to, amount }];
      }
      return (end === 'returned' ? logs : []).flatMap(({ topics: [topic, from, to, extra], data }) => {
        if (!topic || !from || !to || extra || data.length !== 32) return [];
        const when = all(condition, equal(topic, constant(topics[name])));
        return isFalse(when) ? [] : [{ name, when, from, to, amount: wordAt(data, 0) }];
      });
    }),
  );
}

/** What a getter returns. If it gives no answer, nothing follows from it. */
export function ask(world: World, getter: Getter, ...args: Term[]): Term {
  return world.call(getter, constant(OBSERVER), args, ({ paths }) => {
    const answers = paths.map(({ condition, end, output }) => ({
      condition,
      value: end === 'returned' && output.length >= 32 ? wordAt(output, 0) : fresh('unanswered'),
    }));
    const last = answers.pop()?.value ?? fresh('unanswered');
    return answers.reduce((rest, { condition, value }) => choice(condition, value, rest), last);
  });
}

export const spenderOf = <T>(method: Method, { caller, to }: Parties<T>) =>
  method === 'approve' ? to : caller;

export function ledgerOf(
  world: World,
  { has, unreadable = [] }: Shape,
  method: Method,
  parties: Parties<Term>,
): Ledger<Term> {
  const { from, to, other, otherSpender } = parties;
  function read(getter: Getter, ...args: Term[]) {
    if (unreadable.includes(getter)) return fresh(getter);
    return has.includes(getter) ? ask(world, getter, ...args) : constant(0);
  }
  return {
    from: read('balanceOf', from),
    to: read('balanceOf', to),
    other: read('balanceOf', other),
    supply: read('totalSupply'),
    allowance: read('allowance', from, spenderOf(method, parties)),
    otherAllowance: read('allowance', other, otherSpender),
  };
}

export function argumentsOf<T>(method: Method, { from, to, amount, other, otherSpender }: Parties<T>): T[] {
  const table = {
    totalSupply: [],
    balanceOf: [other],
    allowance: [other, otherSpender],
    transfer: [to, amount],
    transferFrom: [from, to, amount],
    approve: [to, amount],
  };
  return table[method];
}

/** What `observe` has to know of a token. */
export interface Shape {
  has: Method[];
  /** The slots that `totalSupply` reads. */
  supplySlots: Term[];
  /** Getters whose code can't be followed, and which may therefore say anything. */
  unreadable?: Method[];
}

export function observe(world: World, shape: Shape, method: Method, parties: Parties<Term>): Observation {
  const attempt = <T>(given: Parties<Term>, look: (call: Call) => T) =>
    world.call(method, given.caller, argumentsOf(method, given), look);
  const isVariable = (slot: Term) =>
    all(constant(!placeOf(slot)), ...shape.supplySlots.map((supply) => not(sameValue(slot, supply))));
  const before = ledgerOf(world, shape, method, parties);
  return attempt(parties, (call) => {
    const changes = call.changes();
    return {
      ...parties,
      ...outcomeOf(call),
      method,
      spender: spenderOf(method, parties),
      before,
      after: ledgerOf(call.after, shape, method, parties),
      events: eventsOf(call),
      changesStorage: any(...changes.map(({ when }) => when)),
      changesVariable: any(...changes.map(({ slot, when }) => all(when, isVariable(slot)))),
      butFor: (changed) => attempt({ ...parties, ...changed }, outcomeOf),
    };
  });
}

/** It returned exactly true or false. */
export const returnsBool = ({ hasWord, word }: Outcome) => all(hasWord, atMost(word, constant(1)));
