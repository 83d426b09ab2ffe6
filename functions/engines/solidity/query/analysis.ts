import type { ContractDefinition } from 'solidity-ast';
import type { Program } from '#functions/engines/solidity/model/program.ts';
import { is } from '#functions/engines/solidity/syntax/nodes.ts';
import { Contract } from '#functions/engines/solidity/trace/contract.ts';
import { type Action, type Run, type Step, stepsOf } from '#functions/engines/solidity/trace/step.ts';
import { traceFunction } from '#functions/engines/solidity/trace/tracer.ts';

/** What detectors are given: the contracts of one compilation unit, traced. */
export class Analysis {
  readonly contracts: Contract[];
  readonly runs: Run[];
  /** The contracts that could not be traced. The rest are analysed all the same. */
  readonly failures: { definition: ContractDefinition; error: unknown }[] = [];
  readonly #steps: Step[];

  constructor(readonly program: Program) {
    const inherited = new Set(program.contracts.flatMap((each) => each.linearizedBaseContracts.slice(1)));
    // An unfinished base is judged as part of the contracts that finish it, which may add its guards.
    const standsAlone = ({ id, abstract, fullyImplemented }: ContractDefinition) =>
      !inherited.has(id) || (!abstract && fullyImplemented);
    this.contracts = program.contracts
      .filter((each) => each.contractKind !== 'interface' && standsAlone(each))
      .flatMap((each) => this.#attempt(each, () => new Contract(program, each)));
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
