import type { Contract } from '#functions/checks/analyzer/flow/contract.ts';
import { stepsOf, usesOf } from '#functions/checks/analyzer/flow/step.ts';
import { isSlot, optionsOf, type Slot } from '#functions/checks/analyzer/flow/value.ts';

/** The stored addresses to which a contract delegates in assembly, as proxies do. */
export const implementationSlotsOf = ({ runs }: Contract): Slot[] =>
  runs.flatMap(({ steps }) =>
    stepsOf('assembly', steps)
      .filter(({ opcodes }) => opcodes.has('delegatecall'))
      // The variables that a block mentions are recorded as the output that follows it.
      .flatMap(({ next }) => next.flatMap(usesOf).flatMap(optionsOf).filter(isSlot)),
  );
