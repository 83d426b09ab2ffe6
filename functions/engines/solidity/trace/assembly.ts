import type {
  InlineAssembly,
  YulBlock,
  YulExpression,
  YulForLoop,
  YulFunctionCall,
  YulFunctionDefinition,
  YulStatement,
  YulSwitch,
} from 'solidity-ast';
import { codeAt } from '#functions/engines/solidity/model/locations.ts';
import { is, isInStorage, type Node } from '#functions/engines/solidity/syntax/nodes.ts';
import { parseYul } from '#functions/engines/solidity/syntax/yul.ts';
import { applyOpcode, type Machine } from './opcodes.ts';
import { fork, join, type Path } from './path.ts';
import type { Action } from './step.ts';
import type { Tracer } from './tracer.ts';
import { componentOf, constant, operation, unknown, type Value } from './value.ts';

/** Yul's variables and functions by name. It forbids shadowing, so one map for a whole block will do. */
type Names = Map<string, Node | YulFunctionDefinition>;

/** A variable and its suffix: `x.slot`, which was `x_slot` before 0.7. */
const partsOf = (name: string) => name.split(/\.|(?<=.)_(?=slot$)/);

/** Every Yul node of a type under another. */
function within<T>(nodeType: string, root: unknown): T[] {
  if (typeof root !== 'object' || root === null) return [];
  const below = Object.values(root).flatMap((child) => within<T>(nodeType, child));
  return 'nodeType' in root && root.nodeType === nodeType ? [root as T, ...below] : below;
}

const namesAssignedIn = (root: unknown) =>
  within<{ variableNames: { name: string }[] }>('YulAssignment', root).flatMap(({ variableNames }) =>
    variableNames.map(({ name }) => name),
  );

/** Traces one block of assembly from solc's AST, into the same steps and values as Solidity. */
class Yul {
  readonly #names: Names = new Map();
  readonly #machine: Machine;
  readonly #calling = new Set<YulFunctionDefinition>();

  constructor(
    private readonly tracer: Tracer,
    private readonly block: InlineAssembly,
    tree: YulBlock,
  ) {
    this.#machine = { tracer, memory: [] };
    for (const variable of tracer.path.locals.keys())
      if (variable.nodeType === 'VariableDeclaration') this.#names.set(variable.name, variable);
    for (const each of within<YulFunctionDefinition>('YulFunctionDefinition', tree))
      this.#names.set(each.name, each);
  }

  #at({ src }: { src: string }) {
    return this.tracer.program.partOf(this.block, src);
  }

  #read({ name, src }: { name: string; src: string }): Value {
    const { tracer } = this;
    const node = this.#at({ src });
    const [base = '', suffix] = partsOf(name);
    const local = this.#names.get(base);
    const value = local && local.nodeType !== 'YulFunctionDefinition' && tracer.path.locals.get(local);
    if (value) return suffix === 'length' ? operation(node, '.length', value) : value;
    const reference = this.block.externalReferences?.find((each) => each.src === src);
    const variable = [
      tracer.program.node(reference?.declaration),
      tracer.run.contract.variables.find((each) => each.name === base),
    ].find(is('VariableDeclaration'));
    if (variable?.constant && variable.value) return { ...tracer.evaluate(variable.value), node };
    if (variable)
      return suffix === 'slot' ? operation(node, 'location', tracer.slotOf(node, variable)) : unknown(node);
    // Before 0.6, an opcode without arguments needs no brackets.
    return applyOpcode(this.#machine, node, name, []);
  }

  #assign(targets: { name: string }[], value: Value | undefined) {
    for (const [index, { name }] of targets.entries()) {
      const variable = this.#names.get(partsOf(name)[0] ?? '');
      if (!variable || variable.nodeType === 'YulFunctionDefinition') continue;
      const part =
        value && targets.length > 1 ? componentOf(variable, value, index) : (value ?? constant(variable, 0n));
      if (variable.nodeType !== 'VariableDeclaration') this.tracer.path.locals.set(variable, part);
      // A pointer aimed by hand, as in namespaced storage, names its area as a state variable would.
      else if (isInStorage(variable)) this.tracer.declare(variable, this.tracer.slotOf(variable, variable));
      // Solidity's variable gives the value its type.
      else
        this.tracer.declare(
          variable,
          part.kind === 'operation' && part.node.nodeType === 'InlineAssembly'
            ? { ...part, node: variable }
            : part,
        );
    }
  }

  #declare(variables: { name: string; src: string }[], value: Value | undefined) {
    for (const variable of variables) this.#names.set(variable.name, this.#at(variable));
    this.#assign(variables, value);
  }

  #call(call: YulFunctionCall): Value {
    const { tracer } = this;
    const node = this.#at(call);
    const args = call.arguments.map((each) => this.#evaluate(each));
    const callee = this.#names.get(call.functionName.name);
    if (callee?.nodeType !== 'YulFunctionDefinition')
      return applyOpcode(this.#machine, node, call.functionName.name, args);
    if (this.#calling.has(callee) || tracer.isSpent) return operation(node, 'assembly', ...args);

    this.#calling.add(callee);
    const { parameters = [], returnVariables = [] } = callee;
    for (const [index, parameter] of parameters.entries()) this.#declare([parameter], args[index]);
    this.#declare(returnVariables, undefined);
    const leaves: Path[] = [];
    tracer.within({ leaves }, () => this.run(callee.body));
    tracer.path = join(node, [...leaves, tracer.path]);
    this.#calling.delete(callee);
    const results = returnVariables.map((each) => this.#read(each));
    return (results.length === 1 && results[0]) || operation(node, 'tuple', ...results);
  }

  #evaluate(expression: YulExpression): Value {
    this.tracer.spend();
    if (expression.nodeType === 'YulFunctionCall') return this.#call(expression);
    if (expression.nodeType === 'YulIdentifier') return this.#read(expression);
    const { kind, value = '' } = expression;
    return constant(
      this.#at(expression),
      kind === 'number' ? BigInt(value) : kind === 'bool' ? BigInt(value === 'true') : value,
    );
  }

  #branch(node: Node, condition: Value, body: YulBlock, otherwise?: () => void) {
    const check = this.tracer.record<Extract<Action, { kind: 'check' }>>(node, { kind: 'check', condition });
    check.required = this.tracer.branch(node, condition, () => this.run(body), otherwise);
  }

  #switch(subject: Value, [first, ...rest]: YulSwitch['cases']): void {
    if (!first) return;
    if (first.value === 'default') this.run(first.body);
    else {
      const node = this.#at(first.value);
      this.#branch(node, operation(node, '==', subject, this.#evaluate(first.value)), first.body, () =>
        this.#switch(subject, rest),
      );
    }
  }

  /** As in Solidity, the body is traced once, for any iteration. */
  #loop(loop: YulForLoop) {
    const { tracer } = this;
    const node = this.#at(loop);
    this.run(loop.pre);
    for (const name of new Set(namesAssignedIn([loop.body, loop.post])))
      this.#assign([{ name }], operation(node, 'varying', this.#read({ name, src: loop.src })));
    this.#evaluate(loop.condition);
    const skipped = fork(tracer.path);
    const [breaks, continues]: [Path[], Path[]] = [[], []];
    tracer.within({ breaks, continues }, () => this.run(loop.body));
    tracer.path = join(node, [skipped, tracer.path, ...breaks, ...continues]);
  }

  #execute(statement: YulStatement) {
    const { tracer } = this;
    switch (statement.nodeType) {
      case 'YulBlock':
        return this.run(statement);
      case 'YulVariableDeclaration':
        return this.#declare(
          statement.variables,
          statement.value ? this.#evaluate(statement.value) : undefined,
        );
      case 'YulAssignment':
        return this.#assign(statement.variableNames, this.#evaluate(statement.value));
      case 'YulExpressionStatement':
        return void this.#evaluate(statement.expression);
      case 'YulIf':
        return this.#branch(
          this.#at(statement.condition),
          this.#evaluate(statement.condition),
          statement.body,
        );
      case 'YulSwitch':
        return this.#switch(this.#evaluate(statement.expression), statement.cases);
      case 'YulForLoop':
        return this.#loop(statement);
      case 'YulBreak':
        return tracer.leave(tracer.scope.breaks);
      case 'YulContinue':
        return tracer.leave(tracer.scope.continues);
      case 'YulLeave':
        return tracer.leave(tracer.scope.leaves);
    }
  }

  run({ statements }: YulBlock): void {
    for (const statement of statements) if (this.tracer.path.isLive) this.#execute(statement);
  }
}

/** A block's tree, if it has one, with what it names and what it calls. */
interface Outline {
  tree?: YulBlock;
  words: Set<string>;
}

const outlines = new WeakMap<InlineAssembly, Outline>();

function outlineOf({ program }: Tracer, node: InlineAssembly): Outline {
  const tree =
    node.AST ?? parseYul(codeAt(program.fileOf(node).source, node.src), Number.parseInt(node.src, 10));
  const words = tree
    ? within<{ name: string }>('YulIdentifier', tree).map(({ name }) => name)
    : program.code(node).split(/[^\w$]+/);
  return { tree, words: new Set(words) };
}

export function executeAssembly(tracer: Tracer, node: InlineAssembly) {
  const { tree, words } = outlines.get(node) ?? outlineOf(tracer, node);
  outlines.set(node, { tree, words });
  const { locals } = tracer.path;
  const variables = [...locals.keys()]
    .filter(is('VariableDeclaration'))
    .filter(({ name }) => words.has(name));
  const values = variables.flatMap((variable) => locals.get(variable) ?? []);
  tracer.record(node, { kind: 'assembly', opcodes: words, isOpaque: !tree });
  tracer.record(node, { kind: 'output', values });
  if (tree) new Yul(tracer, node, tree).run(tree);
  // What cannot be followed may have changed any variable that it mentions.
  else
    for (const variable of variables)
      if (!isInStorage(variable)) tracer.declare(variable, operation(variable, 'assembly', ...values));
}
