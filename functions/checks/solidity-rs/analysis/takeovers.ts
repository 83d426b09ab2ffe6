import type { Contract } from '#functions/checks/solidity-rs/flow/contract.ts';
import { type Step, stepsOf, type Write } from '#functions/checks/solidity-rs/flow/step.ts';
import {
  isGlobal,
  isSlot,
  numberOf,
  overlaps,
  partsOf,
  sourcesOf,
  type Value,
} from '#functions/checks/solidity-rs/flow/value.ts';
import { lastingFacts } from './facts.ts';
import { authoritiesOf, isSender, isUnguarded } from './guards.ts';
import { memoised } from './memoised.ts';
import { determinantsOf, isSupplied, storedIn } from './taint.ts';

/** An unguarded write that decides who holds a role. */
export interface Takeover {
  write: Write;
  /** A step that the role protects. */
  protects: Step;
  /** Whether a check lets it happen only once, as in an initializer. */
  isOnce: boolean;
}

/** The run requires something of a plain variable that it also sets: an "initialized" flag, or the role itself. */
function runsOnce(write: Write) {
  const tested = determinantsOf(...lastingFacts(write)).filter(
    (each) => isSlot(each) && each.operands.length === 0,
  );
  return stepsOf('write', write.run.steps).some(({ slot, index }) =>
    tested.some((read) => isSlot(read) && read.time <= index && overlaps(read, slot)),
  );
}

/** A title that goes to the highest bidder is meant to change hands. */
const isBought = (write: Write) =>
  partsOf(...lastingFacts(write)).some((each) => isGlobal(each, 'msg.value'));

const isCallers = (value: Value) => sourcesOf(value).some((each) => isSupplied(each) || isSender(each));

/** The ways in which anyone can take one of a contract's roles: the first such write of each function. */
export const takeoversOf = memoised((contract: Contract): Takeover[] => {
  const authorities = authoritiesOf(contract);
  return contract.runs.flatMap(({ steps }) => {
    for (const write of stepsOf('write', steps)) {
      const authority = authorities.find(({ slot }) => overlaps(slot, write.slot));
      if (!authority || numberOf(write.value) === 0n || !isUnguarded(write) || isBought(write)) continue;
      const isList = authority.slot.operands.some(isSender);
      if (isList ? write.slot.operands.some(isCallers) : isCallers(storedIn(authority.slot, write)))
        return { write, protects: authority.protects, isOnce: runsOnce(write) };
    }
    return [];
  });
});
