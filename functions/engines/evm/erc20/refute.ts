import { constant, isFalse, isTrue, type Term } from '#functions/engines/evm/symbolic/term.ts';
import type { Counterexample } from '#shared/domain/proofs/proof.ts';
import { counterexampleOf } from './counterexample.ts';
import type { Observation, Parties } from './observation.ts';
import type { Flaw, MethodProperty } from './properties/property.ts';
import type { Subject } from './subject.ts';
import { mapParties, runTrial, type Trial } from './trial.ts';

/** Something that happened on the EVM. */
export interface Evidence {
  flaw: Flaw;
  counterexample: Counterexample;
}

export interface Sighting {
  property: MethodProperty;
  /** The trial is one of the cases that the property speaks of. */
  applies: boolean;
  refutation?: Evidence;
  quirk?: Evidence;
}

export const givenOf = ({ given }: MethodProperty, seen: Observation, subject: Subject): Term =>
  given?.(seen, subject) ?? constant(true);

/** Runs one trial, and judges these properties on it. Only a condition that comes out as a constant counts. */
export function tryOut(subject: Subject, trial: Trial, properties: MethodProperty[]): Sighting[] {
  const { sandbox, has } = subject;

  function judge(seen: Observation, property: MethodProperty): Sighting {
    if (!isTrue(givenOf(property, seen, subject))) return { property, applies: false };
    let variant: Parties<bigint> | undefined;
    const noting: Observation = {
      ...seen,
      butFor(changed) {
        variant = mapParties({ ...seen, ...changed }, ({ min }) => min);
        return seen.butFor(changed);
      },
    };
    if (isFalse(property.holds(noting, subject))) {
      const flaw = typeof property.flaw === 'function' ? property.flaw(seen) : property.flaw;
      const counterexample = counterexampleOf(sandbox, has, seen, flaw, variant);
      return { property, applies: true, refutation: { flaw, counterexample } };
    }
    const flaw = property.quirk && isTrue(property.quirk.shows(seen, subject)) && property.quirk.flaw;
    return {
      property,
      applies: true,
      quirk: flaw ? { flaw, counterexample: counterexampleOf(sandbox, has, seen, flaw) } : undefined,
    };
  }

  return runTrial(subject, trial, (seen) => properties.map((property) => judge(seen, property))) ?? [];
}
