import type { ContractDefinition, FunctionDefinition, SourceUnit, VariableDeclaration } from 'solidity-ast';
import { STAND_INS_FILE } from '#functions/engines/solidity/compile/stand-ins.ts';
import { descendantsOf, is, type Node } from '#functions/engines/solidity/syntax/nodes.ts';
import { locationOf, type Type, typeNamed, UNKNOWN } from './types.ts';

export interface ParsedFile {
  root: SourceUnit;
  imports: string[];
}

/** The file, and perhaps the contract, in which a name is written. */
export interface Place {
  file: string;
  contract?: ContractDefinition;
}

export const named = (nodes: Node[], name: string) =>
  nodes.filter((node) => 'name' in node && node.name === name);

/** What a partial unit declares, and what stands in for the rest. */
export class Declarations {
  readonly standIns: ContractDefinition;
  readonly #places = new Map<Node, Place>();
  readonly #visible = new Map<string, Node[]>();
  readonly #bases = new Map<ContractDefinition, ContractDefinition[]>();
  readonly #types = new Map<VariableDeclaration, Type>();
  readonly #parameters = new Set<Node>();
  readonly #contracts: ContractDefinition[] = [];
  #lastId = 0;

  constructor(private readonly files: Map<string, ParsedFile>) {
    for (const [file, { root }] of files)
      for (const top of root.nodes) {
        const contract = top.nodeType === 'ContractDefinition' ? top : undefined;
        if (contract) this.#contracts.push(contract);
        this.#adopt(top, { file, contract });
      }
    const standIns = files.get(STAND_INS_FILE)?.root.nodes.find(is('ContractDefinition'));
    if (!standIns) throw new Error('A partial unit lacks its stand-ins');
    this.standIns = standIns;
    this.#lastId = Math.max(this.#lastId, ...[...files.values()].map(({ root }) => root.id));
  }

  #adopt(root: Node, place: Place) {
    for (const node of descendantsOf(root)) {
      this.#places.set(node, place);
      this.#lastId = Math.max(this.#lastId, node.id);
      if (node.nodeType === 'ParameterList') for (const each of node.parameters) this.#parameters.add(each);
    }
  }

  placeOf(node: Node): Place {
    return this.#places.get(node) ?? { file: STAND_INS_FILE };
  }

  /** What a file and its imports declare. A missing import may also be of a contract elsewhere in the source. */
  #visibleIn(file: string): Node[] {
    const known = this.#visible.get(file);
    if (known) return known;
    const reached = new Set([file]);
    for (const name of reached) for (const next of this.files.get(name)?.imports ?? []) reached.add(next);
    const visible = [...reached].flatMap((name): Node[] => this.files.get(name)?.root.nodes ?? []);
    this.#visible.set(file, [...visible, ...this.#contracts]);
    return this.#visibleIn(file);
  }

  /** A contract and those of its bases that the source has, most derived first. */
  basesOf(contract: ContractDefinition): ContractDefinition[] {
    const known = this.#bases.get(contract);
    if (known) return known;
    // Broken code may inherit from itself.
    this.#bases.set(contract, [contract]);
    const { file } = this.placeOf(contract);
    const inherited = contract.baseContracts
      .toReversed()
      .map(({ baseName }) => this.atPath(baseName.name ?? '', { file }))
      .filter(is('ContractDefinition'))
      .flatMap((base) => this.basesOf(base));
    const bases = new Set([contract, ...inherited.filter((base, at) => inherited.lastIndexOf(base) === at)]);
    this.#bases.set(contract, [...bases]);
    return [...bases];
  }

  membersOf(node: Node | undefined): Node[] {
    if (node?.nodeType === 'StructDefinition') return node.members;
    if (node?.nodeType !== 'ContractDefinition') return [];
    // A constructor of 0.4 would hide its contract's name.
    return this.basesOf(node).flatMap(({ nodes, name }) => nodes.filter((each) => !named([each], name)[0]));
  }

  /** Everything of a name that is in scope, innermost first. */
  inScope(name: string, { file, contract }: Place): Node[] {
    return [...named(this.membersOf(contract), name), ...named(this.#visibleIn(file), name)];
  }

  /** The declaration of a type such as `Pool.Info`. */
  atPath(path: string, place: Place): Node | undefined {
    const [first = '', ...rest] = path.split('.');
    return rest.reduce<Node | undefined>(
      (outer, name) => named(this.membersOf(outer), name)[0],
      this.inScope(first, place)[0],
    );
  }

  /** The functions that `using … for` may attach here, whatever the type. */
  attachedIn(place: Place): Node[] {
    return [...this.membersOf(place.contract), ...this.#visibleIn(place.file)]
      .filter(is('UsingForDirective'))
      .flatMap(({ libraryName }) => this.membersOf(this.atPath(libraryName?.name ?? '', place)));
  }

  typeOf(variable: VariableDeclaration): Type {
    const type = this.#types.get(variable) ?? {
      ...typeNamed(variable.typeName, (path) => this.atPath(path, this.placeOf(variable))),
      location: locationOf(variable, this.#parameters.has(variable)),
    };
    this.#types.set(variable, type);
    return type;
  }

  setType(variable: VariableDeclaration, type: Type) {
    this.#types.set(variable, type);
  }

  /** Adds a copy of one of the stand-ins' patterns. */
  invent<T extends Node>(pattern: string, name: string, adapt: (copy: T) => void = () => {}): T {
    const copy = Object.assign(structuredClone(named(this.standIns.nodes, pattern)[0]) as T, { name });
    adapt(copy);
    for (const node of descendantsOf(copy)) node.id = ++this.#lastId;
    this.#adopt(copy, this.placeOf(this.standIns));
    (this.standIns.nodes as Node[]).push(copy);
    return copy;
  }

  /** The state variable that a missing base is taken to declare. */
  missingVariable(name: string): VariableDeclaration {
    const known = named(this.standIns.nodes, name).find(is('VariableDeclaration'));
    if (known) return known;
    const variable = this.invent<VariableDeclaration>('$variable', name);
    this.setType(variable, { ...UNKNOWN, location: 'storage' });
    return variable;
  }

  /** A function without a body, which fits one call of something that is missing. */
  missingFunction(name: string, shape: { arity: number; isUsed: boolean; isView: boolean }) {
    const callee = this.invent<FunctionDefinition>('$function', name, (copy) => {
      const { parameters } = copy.parameters;
      copy.parameters.parameters = Array.from({ length: shape.arity }, () =>
        structuredClone(parameters),
      ).flat();
      if (!shape.isUsed) copy.returnParameters.parameters = [];
      if (shape.isView) copy.stateMutability = 'view';
    });
    for (const output of callee.returnParameters.parameters) this.setType(output, UNKNOWN);
    return callee;
  }
}
