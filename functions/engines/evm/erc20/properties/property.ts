import type { Observation } from '#functions/engines/evm/erc20/observation.ts';
import type { EventName, Method } from '#functions/engines/evm/erc20/standard.ts';
import { all, any, choice, constant, equal, sum, type Term } from '#functions/engines/evm/symbolic/term.ts';
import type { Severity } from '#shared/domain/findings/severity.ts';
import type { Violation } from '#shared/domain/proofs/proof.ts';

/** What a counterexample means, and the finding that it becomes. */
export interface Flaw {
  /** The finding's rule. A contract gets one finding for each, however many properties show it. */
  id: string;
  violation: Violation;
  severity: Severity;
  title: string;
  impact: string;
  recommendation: string;
  swc?: string[];
}

/** What properties need to know of the token, beside the call. */
export interface Limits {
  /** The largest allowance that it can hold, which by custom is never used up. */
  unlimited: Term;
  /** Its own address. */
  token: Term;
}

export interface Property {
  /** Its name is the function's, then this. */
  id: string;
  statement: string;
  /** The getters that it can't do without. */
  needs?: Method[];
  /** The cases that it speaks of. If there are none, it is inapplicable. */
  given?(seen: Observation, limits: Limits): Term;
  holds(seen: Observation, limits: Limits): Term;
  /** Whether it says that a call goes through, which other contracts' code could always prevent. */
  isLiveness?: boolean;
  /** Judged on a counterexample, whose terms are all constants. */
  flaw: Flaw | ((seen: Observation) => Flaw);
  /** Allowed, but worth a word to integrators. */
  quirk?: { shows(seen: Observation, limits: Limits): Term; note: string; flaw: Flaw };
}

export interface MethodProperty extends Property {
  method: Method;
  name: string;
}

const between = (seen: Observation, name: EventName) =>
  seen.events
    .filter((event) => event.name === name)
    .map(({ when, from, to, amount }) => ({
      when: all(when, equal(from, seen.from), equal(to, seen.to)),
      amount,
    }));

/** How many events of this name are from `from` to `to`. */
export const logged = (seen: Observation, name: EventName) =>
  sum(...between(seen, name).map(({ when }) => when));

/** The amounts of those events together. */
export const loggedAmount = (seen: Observation, name: EventName) =>
  sum(...between(seen, name).map(({ when, amount }) => choice(when, amount, constant(0))));

/** It takes effect, whatever it returns. A false beside an effect is another property's concern. */
export const goesThrough = ({ succeeded, changesStorage, events }: Observation) =>
  any(succeeded, changesStorage, ...events.map(({ when }) => when));

export const kept = ({ before, after }: Observation, ...entries: (keyof Observation['before'])[]) =>
  all(...entries.map((entry) => equal(before[entry], after[entry])));

/** How much an entry rose, in a counterexample. */
export const riseOf = ({ before, after }: Observation, entry: keyof Observation['before']) =>
  after[entry].min - before[entry].min;
