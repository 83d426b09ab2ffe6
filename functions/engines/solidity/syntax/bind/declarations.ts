import type {
  ContractDefinition,
  FunctionDefinition,
  ImportDirective,
  SourceUnit,
  VariableDeclaration,
} from 'solidity-ast';
import { STAND_INS_FILE, standIns } from '#functions/engines/solidity/compile/stand-ins.ts';
import { lineariser } from '#functions/engines/solidity/syntax/linearise.ts';
import { descendantsOf, is, type Node } from '#functions/engines/solidity/syntax/nodes.ts';
import { parseHeads } from '#functions/engines/solidity/syntax/parse.ts';
import { locationOf, type Type, typeNamed, UNKNOWN } from './types.ts';

export interface ParsedFile {
  root: SourceUnit;
  /** The file that each of its import directives names. */
  imports: (string | undefined)[];
}

/** The file, and perhaps the contract, in which a name is written. */
export interface Place {
  file: string;
  contract?: ContractDefinition;
}

export const named = (nodes: Node[], name: string) =>
  nodes.filter((node) => 'name' in node && node.name === name);

/** What some files declare, and what stands in for the rest. */
export class Declarations {
  readonly standIns: ContractDefinition;
  readonly #nodes = new Map<number, Node>();
  readonly #places = new Map<Node, Place>();
  readonly #imported = new Map<Node, SourceUnit | undefined>();
  readonly #types = new Map<VariableDeclaration, Type>();
  readonly #parameters = new Set<Node>();
  readonly #tops: Node[];
  #lastId = 0;

  constructor(private readonly files: Map<string, ParsedFile>) {
    for (const [file, { root, imports }] of files) {
      this.#places.set(root, { file });
      this.#lastId = Math.max(this.#lastId, root.id ?? 0);
      for (const top of root.nodes)
        this.#adopt(top, { file, contract: [top].find(is('ContractDefinition')) });
      for (const [at, directive] of root.nodes.filter(is('ImportDirective')).entries())
        this.#imported.set(directive, files.get(imports[at] ?? '')?.root);
    }
    this.#tops = [...files.values()].flatMap(({ root }): Node[] => root.nodes);
    // They are a file of a unit that is analysed in part. Anywhere else, a name bound to them leads nowhere.
    const own = files.get(STAND_INS_FILE)?.root;
    this.standIns = (own ?? parseHeads(standIns)).nodes[0] as ContractDefinition;
    if (!own) this.#add(this.standIns);
  }

  #adopt(root: Node, place: Place) {
    for (const node of descendantsOf(root)) {
      this.#nodes.set(node.id, node);
      this.#places.set(node, place);
      this.#lastId = Math.max(this.#lastId, node.id);
      if (node.nodeType === 'ParameterList') for (const each of node.parameters) this.#parameters.add(each);
    }
  }

  #add(standIn: Node) {
    for (const node of descendantsOf(standIn)) node.id = ++this.#lastId;
    this.#adopt(standIn, { file: STAND_INS_FILE, contract: this.standIns });
  }

  node(id: number | null | undefined) {
    return this.#nodes.get(id ?? Number.NaN);
  }

  placeOf(node: Node): Place {
    return this.#places.get(node) ?? { file: STAND_INS_FILE };
  }

  importedBy(directive: ImportDirective) {
    return this.#imported.get(directive);
  }

  /** What a name means at the top of a file. An import directive stands for the file that it gives a name. */
  #inFile(root: SourceUnit | undefined, name: string, seen = new Set<string>()): Node[] {
    const key = root && `${name} ${this.placeOf(root).file}`;
    if (!key || seen.has(key)) return [];
    seen.add(key);
    const imported = root.nodes.filter(is('ImportDirective')).flatMap((directive) => {
      const { unitAlias, symbolAliases } = directive;
      if (unitAlias) return unitAlias === name ? [directive] : [];
      const listed = symbolAliases.find(({ foreign, local }) => (local ?? foreign.name) === name);
      if (symbolAliases.length > 0 && !listed) return [];
      return this.#inFile(this.importedBy(directive), listed?.foreign.name ?? name, seen);
    });
    return [...named(root.nodes, name), ...imported];
  }

  /** A contract and those of its bases that the source has, most derived first. */
  readonly basesOf = lineariser((contract: ContractDefinition): ContractDefinition[] =>
    contract.baseContracts
      .map(({ baseName }) => this.atPath(baseName.name ?? '', { file: this.placeOf(contract).file }))
      .filter(is('ContractDefinition')),
  );

  /** What `owner.name` may mean, nearest first. */
  membersNamed(owner: Node | undefined, name: string, isSuper = false): Node[] {
    if (!owner) return [];
    if (owner.nodeType === 'SourceUnit') return this.#inFile(owner, name);
    if (owner.nodeType === 'ImportDirective') return this.#inFile(this.importedBy(owner), name);
    if (owner.nodeType !== 'ContractDefinition') return 'members' in owner ? named(owner.members, name) : [];
    // A constructor of 0.4 would hide its contract's name.
    const bases = this.basesOf(owner).slice(Number(isSuper));
    return bases.flatMap((base) => (base.name === name ? [] : named(base.nodes, name)));
  }

  /** Everything of a name that is in scope, innermost first. A missing import may be of a contract elsewhere. */
  inScope(name: string, { file, contract }: Place): Node[] {
    const found = [...this.membersNamed(contract, name), ...this.#inFile(this.files.get(file)?.root, name)];
    return found.length > 0 ? found : named(this.#tops, name).filter(is('ContractDefinition'));
  }

  /** What a path such as `Pool.Info` may mean. */
  allAtPath(path: string, place: Place): Node[] {
    const [first = '', ...rest] = path.split('.');
    return rest.reduce(([outer], name) => this.membersNamed(outer, name), this.inScope(first, place));
  }

  atPath(path: string, place: Place): Node | undefined {
    return this.allAtPath(path, place)[0];
  }

  /** The functions of a name that `using … for` may attach here, whatever the type. */
  attachedIn({ file, contract }: Place, name: string): Node[] {
    const inContract = contract ? this.basesOf(contract).flatMap(({ nodes }): Node[] => nodes) : [];
    const inFiles = this.#tops
      .filter(is('UsingForDirective'))
      .filter((using) => using.global || this.placeOf(using).file === file);
    return [...inContract.filter(is('UsingForDirective')), ...inFiles].flatMap((using) => {
      const listed = (using.functionList ?? []).flatMap((each) =>
        'function' in each ? each.function.name : [],
      );
      const paths = using.libraryName ? [`${using.libraryName.name}.${name}`] : listed;
      return paths
        .filter((path) => path.split('.').at(-1) === name)
        .flatMap((path) => this.allAtPath(path, this.placeOf(using)));
    });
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
    this.#add(copy);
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
