import type { ContractDefinition, FunctionDefinition, VariableDeclaration } from 'solidity-ast';
import { type Callable, is, typeOf } from '#functions/engines/solidity/syntax/nodes.ts';
import type { Program } from './program.ts';

/** An override may move a parameter between calldata and memory, so locations are no part of this. */
export function signatureOf({ name, parameters, ...rest }: Callable) {
  const types = parameters.parameters.map((each) =>
    typeOf(each).replace(/ (calldata|memory|storage|pointer|ref|payable)\b/g, ''),
  );
  return `${name || ('kind' in rest ? rest.kind : '')}(${types.join(',')})`;
}

/** A contract with all that it inherits, as it would be deployed. */
export class Hierarchy {
  /** The contract and its bases in linearised order, most derived first. */
  readonly bases: ContractDefinition[];
  /** In storage order. */
  readonly variables: VariableDeclaration[];
  /** In the order in which they run. */
  readonly constructors: FunctionDefinition[] = [];
  /** Each function's and modifier's implementations, most derived first. */
  readonly #implementations = new Map<string, Callable[]>();

  constructor(
    readonly program: Program,
    readonly definition: ContractDefinition,
  ) {
    this.bases = definition.linearizedBaseContracts
      .map((id) => program.node(id))
      .filter(is('ContractDefinition'));
    this.variables = this.bases.toReversed().flatMap(({ nodes }) => nodes.filter(is('VariableDeclaration')));
    for (const member of this.bases.flatMap(({ nodes }) => nodes)) {
      if (member.nodeType !== 'FunctionDefinition' && member.nodeType !== 'ModifierDefinition') continue;
      if (member.nodeType === 'FunctionDefinition' && member.kind === 'constructor')
        this.constructors.unshift(member);
      else if (member.body)
        this.#implementations.set(signatureOf(member), [...this.#chainOf(member), member]);
    }
  }

  #chainOf<T extends Callable>(callable: T) {
    const chain = this.#implementations.get(signatureOf(callable)) ?? [];
    return chain.filter((each): each is T => each.nodeType === callable.nodeType);
  }

  #rankOf(callable: Callable) {
    return this.bases.findIndex(({ id }) => id === this.program.parentOf(callable)?.id);
  }

  /** The functions that a transaction can start in. */
  get entryPoints(): FunctionDefinition[] {
    return [...this.#implementations.values()]
      .map(([last]) => last)
      .filter(is('FunctionDefinition'))
      .filter(({ visibility }) => visibility === 'public' || visibility === 'external');
  }

  /** The override that runs when `callable` is called by its name. */
  dispatch<T extends Callable>(callable: T): T {
    const isVirtual = callable.visibility !== 'private' && this.#rankOf(callable) >= 0;
    return (isVirtual && this.#chainOf(callable)[0]) || callable;
  }

  /** What `super.callable()` runs when it is written in `caller`. */
  dispatchAbove<T extends Callable>(callable: T, caller: ContractDefinition | undefined): T {
    const rank = caller ? this.bases.indexOf(caller) : -1;
    return this.#chainOf(callable).find((each) => this.#rankOf(each) > rank) ?? callable;
  }
}
