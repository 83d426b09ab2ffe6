import type { ModifierDefinition } from 'solidity-ast';
import { findAll, is, type Node, typeOf } from '#functions/engines/solidity/syntax/nodes.ts';
import type { Contract } from '#functions/engines/solidity/trace/contract.ts';
import {
  hasEffect,
  isAdjustment,
  type Run,
  type Step,
  stepsOf,
  type Write,
} from '#functions/engines/solidity/trace/step.ts';
import {
  isGlobal,
  isOperation,
  isSlot,
  numberOf,
  optionsOf,
  overlaps,
  partsOf,
  type Slot,
  same,
  slotOf,
  sourcesOf,
  type Value,
} from '#functions/engines/solidity/trace/value.ts';
import { entails, lastingFacts, stepsAfter } from './facts.ts';
import { guardOf, isSender, isUnguarded } from './guards.ts';
import { memoised } from './memoised.ts';
import { determinantsOf, isSupplied, storedIn } from './taint.ts';

/** A slot that says who holds a role. */
interface Authority {
  slot: Slot;
  /** A function or modifier that the role protects. */
  protects: Node;
}

/** An unguarded write that decides who holds a role. */
export interface Takeover {
  write: Write;
  protects: Node;
  /** Whether a check lets it happen only once, as in an initializer. */
  isOnce: boolean;
}

function authoritiesIn({ steps, entry: protects }: Run): Authority[] {
  return steps.filter(hasEffect).flatMap((step) => {
    const guard = guardOf(step);
    return guard?.isRole && protects
      ? optionsOf(guard.authority)
          .filter(isSlot)
          .map((slot) => ({ slot, protects }))
      : [];
  });
}

/** A modifier that compares the sender with a variable declares a role, even if nobody remembered to apply it. */
function authoritiesDeclaredBy(modifier: ModifierDefinition, { program }: Contract): Authority[] {
  return findAll('BinaryOperation', modifier).flatMap(({ leftExpression, rightExpression }) => {
    const sides = [leftExpression, rightExpression];
    const variable = sides.map((side) => program.declarationOf(side)).find(is('VariableDeclaration'));
    if (!variable?.stateVariable || !sides.some((side) => program.code(side) === 'msg.sender')) return [];
    return { slot: slotOf(variable, variable, 0), protects: modifier };
  });
}

export const authoritiesOf = memoised((contract: Contract) => [
  ...contract.runs.filter(({ isExposed }) => isExposed).flatMap(authoritiesIn),
  ...contract.bases
    .flatMap(({ nodes }) => nodes.filter(is('ModifierDefinition')))
    .flatMap((modifier) => authoritiesDeclaredBy(modifier, contract)),
]);

/** The plain variables that a step needs to be in a certain state, as opposed to merely differing from an argument. */
function flagsTestedBy(step: Step): Slot[] {
  const tested = determinantsOf(...lastingFacts(step));
  const isState = (slot: Slot) =>
    typeOf(slot.node) === 'bool' ||
    tested.some(
      ({ operands }) => operands.includes(slot) && operands.some(({ kind }) => kind === 'constant'),
    );
  return tested.filter(isSlot).filter((slot) => slot.operands.length === 0 && isState(slot));
}

/** The run tests a variable that it sets for good: an "initialized" flag, or the role itself. */
export function runsOnce(step: Step) {
  const { steps } = step.run;
  const isSetForGood = (flag: Slot) => {
    const writes = stepsOf('write', steps).filter(({ slot }) => overlaps(slot, flag));
    // A reentrancy lock is set twice, the second time to open it again.
    return (
      writes.some(({ index }) => index >= flag.time) &&
      writes.every(
        (write) =>
          !isAdjustment(write) && (write.value.kind !== 'constant' || same(write.value, writes[0]?.value)),
      )
    );
  };
  const isSetInAssembly =
    stepsOf('assembly', steps).some(({ opcodes }) => opcodes.has('sstore')) &&
    entails(
      step.facts,
      ({ operator, left, right }) =>
        operator === '==' && isOperation(left, 'assembly') && numberOf(right) === 0n,
    );
  return isSetInAssembly || flagsTestedBy(step).some(isSetForGood);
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
      // A lock that records who holds it is cleared again before the transaction ends.
      const isLock =
        write.slot.variable.storageLocation === 'transient' ||
        stepsOf('write', stepsAfter(write)).some(
          (later) => same(later.slot, write.slot) && later.value.kind === 'constant',
        );
      if (!authority || isLock || numberOf(write.value) === 0n || !isUnguarded(write) || isBought(write))
        continue;
      const isList = authority.slot.operands.some(isSender);
      if (isList ? write.slot.operands.some(isCallers) : isCallers(storedIn(authority.slot, write)))
        return { write, protects: authority.protects, isOnce: runsOnce(write) };
    }
    return [];
  });
});
