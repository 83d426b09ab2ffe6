import { integerTypeOf } from '#functions/engines/solidity/syntax/nodes.ts';
import type { Contract } from '#functions/engines/solidity/trace/contract.ts';
import {
  hasEffect,
  type Run,
  type StepOf,
  stepsOf,
  succeeds,
  usesOf,
} from '#functions/engines/solidity/trace/step.ts';
import { isSlot, numberOf, type Slot, shapeOf, uncast } from '#functions/engines/solidity/trace/value.ts';
import { type Change, changesOf, supplyChangesIn } from './amounts.ts';
import { allStepsOf, deepPartsOf } from './callees.ts';
import { type Comparison, comparisonsOf } from './facts.ts';
import { isPublic, isSender } from './guards.ts';
import { memoised } from './memoised.ts';
import { mintsIn } from './mints.ts';
import { determinantsOf, isArgument } from './taint.ts';
import { paymentsIn, tokenTransfersIn } from './transfers.ts';

/** Whether a run is a transaction that can change something. */
export const isTransaction = (run: Run) => run.isExposed && succeeds(run) && run.steps.some(hasEffect);

/** A contract's entry points that change something: the siblings whose habits show what it means to keep. */
export const transactionsOf = memoised(({ runs }: Contract) => runs.filter(isTransaction));

/** Whether someone with no role can take a run to its end. */
export const isPublicRun = ({ steps }: Run) => steps.slice(-1).some(isPublic);

/** A condition that a run insists on, in its simplest form. */
export interface Requirement extends Comparison {
  check: StepOf<'check'>;
}

export const requirementsOf = memoised(({ steps }: Run): Requirement[] =>
  stepsOf('check', steps).flatMap((check) =>
    check.required ? comparisonsOf(check.required).map((each) => ({ ...each, check })) : [],
  ),
);

/** Names a place in storage alike in all of a contract's runs, whatever its keys. */
export const placeOf = (slot: Slot) => `${slot.instance?.contract.definition.name ?? ''}:${shapeOf(slot)}`;

/** The places in storage that any of a run's conditions look at, in any contract. */
export const placesTestedIn = memoised(
  (run: Run) =>
    new Set(
      deepPartsOf(...stepsOf('check', allStepsOf(run)).map(({ condition }) => condition))
        .filter(isSlot)
        .map(placeOf),
    ),
);

/** One way in which a stored number moves. Clearing it lowers it. */
export interface Move extends Change {
  direction: 'up' | 'down';
  /** Its place and its direction. */
  key: string;
}

export const movesOf = memoised((run: Run): Move[] =>
  changesOf(run).flatMap((change) => {
    const { gains, losses, value, slot } = change;
    const isCleared = numberOf(value) === 0n && Boolean(integerTypeOf(slot.node));
    const directions = [
      ...(gains.length > 0 ? (['up'] as const) : []),
      ...(losses.length > 0 || isCleared ? (['down'] as const) : []),
    ];
    return directions.map((direction) => ({ ...change, direction, key: `${placeOf(slot)} ${direction}` }));
  }),
);

export const verbOf = ({ direction }: Move) => (direction === 'up' ? 'raise' : 'lower');

/** The writes by which a run stores one of its arguments as a setting, which is nobody's own record. */
export const settingsOf = memoised((run: Run) =>
  changesOf(run).filter(
    ({ write, slot, value }) =>
      write.how === 'assign' && isArgument(uncast(value)) && !slot.operands.some(isSender),
  ),
);

/** Whether a run takes in, pays out, mints or burns anything. */
export const movesFunds = memoised(
  (run: Run) =>
    run.entry?.stateMutability === 'payable' ||
    [paymentsIn(run.steps), tokenTransfersIn(run.steps), mintsIn(run), supplyChangesIn(run, 'losses')].some(
      ({ length }) => length > 0,
    ),
);

/** Every value that a contract's transactions act on. Its getters and events don't count. */
export const valuesActedOnBy = memoised((contract: Contract) =>
  determinantsOf(
    ...transactionsOf(contract).flatMap(({ steps }) =>
      steps.filter(({ kind }) => kind === 'check' || kind === 'call').flatMap(usesOf),
    ),
  ),
);
