import type { ModifierDefinition } from 'solidity-ast';
import { findAll, is, type Node } from '#functions/engines/solidity/syntax/nodes.ts';
import type { Contract } from '#functions/engines/solidity/trace/contract.ts';
import { hasEffect, type Run, stepsOf, type Write } from '#functions/engines/solidity/trace/step.ts';
import {
  isGlobal,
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
import { lastingFacts, stepsAfter } from './facts.ts';
import { guardOf, isSender, isUnguarded } from './guards.ts';
import { memoised } from './memoised.ts';
import { isSupplied, runsOnce, storedIn } from './taint.ts';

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
