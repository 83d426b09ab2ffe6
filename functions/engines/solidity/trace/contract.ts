import type { ContractDefinition, VariableDeclaration } from 'solidity-ast';
import { Hierarchy } from '#functions/engines/solidity/model/inheritance.ts';
import type { Program } from '#functions/engines/solidity/model/program.ts';
import { type Run, stepsOf, type Write } from './step.ts';
import { traceDeployment, traceFunction } from './tracer.ts';
import { overlaps, type Slot } from './value.ts';

/** A contract as deployed, with everything that transactions can make it do. */
export class Contract extends Hierarchy {
  /** Its deployment, then a run for each entry point. */
  readonly runs: Run[];
  readonly #writes = new Map<VariableDeclaration, Write[]>();

  constructor(program: Program, definition: ContractDefinition) {
    super(program, definition);
    const isExposed = definition.contractKind === 'contract';
    this.runs = [
      traceDeployment(this),
      ...this.entryPoints.map((entry) => traceFunction(this, entry, isExposed)),
    ];
    for (const write of this.runs.flatMap(({ steps }) => stepsOf('write', steps))) {
      const writes = this.#writes.get(write.slot.variable) ?? [];
      writes.push(write);
      this.#writes.set(write.slot.variable, writes);
    }
  }

  /** The writes, in any transaction, that may change a slot. */
  writesTo(slot: Slot): Write[] {
    return (this.#writes.get(slot.variable) ?? []).filter((write) => overlaps(write.slot, slot));
  }
}
