import type { ContractDefinition } from 'solidity-ast';
import type { Program } from '#functions/engines/solidity/model/program.ts';
import { is } from '#functions/engines/solidity/syntax/nodes.ts';
import type { Contract } from '#functions/engines/solidity/trace/contract.ts';
import type { Protocol } from '#functions/engines/solidity/trace/protocol.ts';
import { type Action, type Run, type Step, stepsOf } from '#functions/engines/solidity/trace/step.ts';
import { traceFunction } from '#functions/engines/solidity/trace/tracer.ts';

/** What detectors are given: the contracts of one compilation unit, traced, as part of their protocol. */
export class Analysis {
  readonly contracts: Contract[];
  /** Those of them that are there to be deployed: no bases, and no libraries. */
  readonly deployed: Contract[];
  readonly runs: Run[];
  /** The contracts that could not be traced. The rest are analysed all the same. */
  readonly failures: { definition: ContractDefinition; error: unknown }[] = [];
  readonly #steps: Step[];

  constructor(
    readonly protocol: Protocol,
    readonly program: Program,
  ) {
    this.contracts = protocol.contracts
      .filter((each) => each.program === program)
      .flatMap((each) => this.#attempt(each.definition, () => each.runs && each));
    this.deployed = this.contracts.filter((each) => protocol.deployed.includes(each));
    this.runs = this.contracts.flatMap(({ runs }) => runs);
    this.#traceUncalled();
    this.#steps = this.runs.flatMap(({ steps }) => steps);
  }

  #attempt<T>(definition: ContractDefinition, trace: () => T): T[] {
    try {
      return [trace()];
    } catch (error) {
      this.failures.push({ definition, error });
      return [];
    }
  }

  /** A library's functions may have no caller in the project, and still be wrong in themselves. */
  #traceUncalled() {
    const reached = new Set(this.runs.flatMap((run) => [...run.reached]));
    for (const contract of this.contracts)
      for (const entry of contract.definition.nodes.filter(is('FunctionDefinition')))
        if (entry.body && !reached.has(entry))
          this.runs.push(...this.#attempt(contract.definition, () => traceFunction(contract, entry, false)));
  }

  /** Every step of a kind, in every run. */
  steps<Kind extends Action['kind']>(kind: Kind) {
    return stepsOf(kind, this.#steps);
  }
}
