import type { Expression, FunctionDefinition, Statement, VariableDeclaration } from 'solidity-ast';
import { type Callable, isInStorage, type Node, typeOf } from '#functions/engines/solidity/syntax/nodes.ts';
import type { Contract } from './contract.ts';
import { evaluate } from './expressions.ts';
import { fork, isRefuted, join, type Path } from './path.ts';
import { execute } from './statements.ts';
import type { Action, Call, Frame, Run, Step, StepOf, Write } from './step.ts';
import {
  type Answer,
  componentOf,
  constant,
  global,
  type Instance,
  not,
  operation,
  overlaps,
  type Slot,
  same,
  select,
  slotOf,
  unknown,
  type Value,
} from './value.ts';

/** Following every call costs time exponential in their depth. Past this many nodes, calls stay opaque. */
const BUDGET = 100_000;

/** Where control goes from the code being traced, and what surrounds it. */
interface Scope {
  frames: Frame[];
  loops: StepOf<'loop'>[];
  /** Whether arithmetic wraps around silently. */
  wraps: boolean;
  returns: Path[];
  breaks: Path[];
  continues: Path[];
  /** The ways out of a Yul function. */
  leaves: Path[];
  /** What `_` runs. */
  placeholder?: () => void;
}

/** Walks through a transaction once, taking both sides of each branch, and records its steps. */
export class Tracer {
  readonly run: Run;
  path: Path = { locals: new Map(), facts: [], written: [], last: [], isLive: true };
  scope: Scope;
  readonly #wrapsByDefault: boolean;
  #spent = 0;

  /** `instance` is where the contract is, when another one calls it. */
  constructor(
    start: Pick<Run, 'contract' | 'entry' | 'isExposed' | 'caller'>,
    readonly instance?: Instance,
    readonly sender?: Value,
  ) {
    this.run = { ...start, steps: [], reached: new Set(), facts: [], isPartial: false };
    this.#wrapsByDefault = this.program.isBefore('0.8.0');
    this.scope = {
      frames: [],
      loops: [],
      wraps: this.#wrapsByDefault,
      returns: [],
      breaks: [],
      continues: [],
      leaves: [],
    };
  }

  get program() {
    return this.run.contract.program;
  }

  get #exits() {
    const { returns, breaks, continues, leaves } = this.scope;
    return returns.length + breaks.length + continues.length + leaves.length;
  }

  get time() {
    return this.run.steps.length;
  }

  get isSpent() {
    return this.#spent > BUDGET;
  }

  spend() {
    this.#spent++;
  }

  evaluate(expression: Expression): Value {
    this.spend();
    const value = evaluate(this, expression);
    return value.kind === 'slot' && value.node === expression ? this.#recall(value) : value;
  }

  /** A slot as it is read now, with what this transaction has put there. */
  #recall(slot: Slot): Slot {
    const write = this.path.written.findLast((each) => same(each.slot, slot, 3));
    if (write) slot.stored = write.value;
    return slot;
  }

  write(node: Node, how: Write['how'], slot: Slot, value: Value, isCertain = true) {
    const write = this.record(node, { kind: 'write' as const, how, slot, value });
    const unchanged = this.path.written.filter((each) => !overlaps(each.slot, slot));
    this.path.written = isCertain ? [...unchanged, write] : unchanged;
  }

  slotOf(node: Node, variable: VariableDeclaration): Slot {
    return { ...slotOf(node, variable, this.time), instance: this.instance };
  }

  /** Every value is in the terms of the contract that the transaction starts in. To a callee, that one is the sender. */
  global(node: Node, name: string): Value {
    const { caller } = this.run;
    if (name === 'this' && this.instance) return this.instance.address;
    if (name === 'msg.sender' && this.sender) return this.sender;
    return name === 'msg.value' && caller ? (caller.ether ?? constant(node, 0n)) : global(node, name);
  }

  execute(statement: Statement | null | undefined) {
    if (statement && this.path.isLive) execute(this, statement);
  }

  record<A extends Action>(node: Node, action: A) {
    const { frames, loops } = this.scope;
    const next: Step[] = [];
    const step = {
      ...action,
      node,
      run: this.run,
      index: this.time,
      frames,
      loops,
      facts: this.path.facts,
      next,
    };
    if (this.path.isLive) {
      this.run.steps.push(step);
      for (const last of this.path.last) last.next.push(step);
      this.path.last = [step];
    }
    return step;
  }

  assume(condition: Value) {
    if (isRefuted(condition, this.path.facts)) this.path.isLive = false;
    else if (condition.kind !== 'constant') this.path.facts = [...this.path.facts, condition];
  }

  /** Traces both sides of a condition, and joins those that go on. Gives what must hold for it not to revert. */
  branch(node: Node, condition: Value, ifTrue: () => void, ifFalse?: () => void) {
    const start = this.path;
    const side = (assumption: Value, trace?: () => void) => {
      this.path = fork(start);
      this.assume(assumption);
      const [isPossible, exits] = [this.path.isLive, this.#exits];
      if (isPossible) trace?.();
      return { path: this.path, reverts: isPossible && !this.path.isLive && this.#exits === exits };
    };
    const [yes, no] = [side(condition, ifTrue), side(not(condition), ifFalse)];
    this.path = join(node, [yes.path, no.path]);
    if (yes.reverts === no.reverts) return undefined;
    return yes.reverts ? not(condition) : condition;
  }

  /** Ends the path here, to take it up again where `exits` are joined. */
  leave(exits: Path[]) {
    exits.push(fork(this.path));
    this.path.isLive = false;
  }

  within(changes: Partial<Scope>, trace: () => void) {
    const outer = this.scope;
    this.scope = { ...outer, ...changes };
    trace();
    this.scope = outer;
  }

  /** Gives a variable its value, or else the one that it has before any assignment. */
  declare(variable: VariableDeclaration, value?: Value) {
    const isZero = !isInStorage(variable) && /^(u?int\d+|bool|address|bytes\d+)$/.test(typeOf(variable));
    this.path.locals.set(variable, value ?? (isZero ? constant(variable, 0n) : unknown(variable)));
  }

  /** Traces an internal call, and gives what it returns. */
  invoke(site: Node, callee: FunctionDefinition, args: Value[]): Value {
    const { isSpent } = this;
    this.run.isPartial ||= isSpent;
    // A hook that is left for an heir to write may well be the guard.
    if (!callee.body && callee.returnParameters.parameters.length === 0) this.run.isExposed = false;
    if (!callee.body || isSpent || this.scope.frames.some(({ callable }) => callable === callee))
      return operation(site, 'opaque', ...args);

    this.run.reached.add(callee);
    const { locals } = this.path;
    this.path.locals = new Map();
    this.#bind(callee, args);
    const outputs = callee.returnParameters.parameters;
    for (const output of outputs) this.declare(output);
    this.#throughModifiers(callee, [...this.scope.frames, { callable: callee, site }], 0);
    const results = outputs.map((output) => this.path.locals.get(output) ?? unknown(site));
    this.path.locals = locals;
    const [result] = results;
    if (!result || results.length > 1) return operation(site, 'tuple', ...results);
    // A helper's result is best known by its call: `price.mul(count)`, and not SafeMath's `a * b`.
    const isThin = result.operands.length > 1 && result.operands.every((each) => args.includes(each));
    if (site !== callee && (isThin ? result.kind === 'operation' : result.node === outputs[0]))
      result.node = site;
    return result;
  }

  #bind({ parameters }: Callable, args: Value[]) {
    for (const [index, parameter] of parameters.parameters.entries()) this.declare(parameter, args[index]);
  }

  #throughModifiers(callee: FunctionDefinition, frames: Frame[], index: number): void {
    const site = callee.modifiers[index];
    if (!site) {
      this.#enter(callee, { frames });
      return;
    }
    const placeholder = () => this.#throughModifiers(callee, frames, index + 1);
    const named = this.program.declarationOf(site.modifierName);
    // A constructor lists its bases among its modifiers.
    const modifier = named?.nodeType === 'ModifierDefinition' ? this.run.contract.dispatch(named) : undefined;
    if (!modifier?.body) {
      placeholder();
      return;
    }
    this.within({ frames }, () =>
      this.#bind(modifier, site.arguments?.map((each) => this.evaluate(each)) ?? []),
    );
    this.#enter(modifier, { frames: [...frames, { callable: modifier, site }], placeholder });
  }

  #enter(callable: Callable, scope: Partial<Scope>) {
    const returns: Path[] = [];
    this.within({ ...scope, returns, wraps: this.#wrapsByDefault }, () => this.execute(callable.body));
    this.path = join(callable, [...returns, this.path]);
  }
}

const inputsOf = ({ parameters }: FunctionDefinition) =>
  parameters.parameters.map(
    (node): Value => (isInStorage(node) ? slotOf(node, node, 0) : { kind: 'input', node, operands: [] }),
  );

export function traceFunction(contract: Contract, entry: FunctionDefinition, isExposed: boolean): Run {
  const tracer = new Tracer({ contract, entry, isExposed });
  tracer.record(entry, { kind: 'output', values: [tracer.invoke(entry, entry, inputsOf(entry))] });
  return Object.assign(tracer.run, { facts: tracer.path.facts });
}

export function traceDeployment(contract: Contract): Run {
  const tracer = new Tracer({ contract, isExposed: false });
  for (const variable of contract.variables) {
    if (!variable.value || variable.constant) continue;
    const slot = slotOf(variable, variable, 0);
    tracer.record(variable, { kind: 'write', how: 'assign', slot, value: tracer.evaluate(variable.value) });
  }
  for (const each of contract.constructors) tracer.invoke(each, each, inputsOf(each));
  return Object.assign(tracer.run, { facts: tracer.path.facts });
}

/** A getter takes the keys of mappings and arrays, and gives a struct's members one by one. */
function read(tracer: Tracer, variable: VariableDeclaration, { node, args }: Call): Value {
  if (variable.constant && variable.value) return tracer.evaluate(variable.value);
  const slot = args.reduce<Value>((base, key) => select(node, base, key, 0), tracer.slotOf(node, variable));
  let type = variable.typeName;
  while (type?.nodeType === 'Mapping' || type?.nodeType === 'ArrayTypeName')
    type = type.nodeType === 'Mapping' ? type.valueType : type.baseType;
  const struct = type && tracer.program.declarationOf(type);
  if (struct?.nodeType !== 'StructDefinition') return slot;
  const members = struct.members.filter((member) => !/^mapping\(|\]$/.test(typeOf(member)));
  const all = operation(node, 'tuple', ...members.map(({ name }) => select(node, slot, name, 0)));
  return members.length === 1 ? componentOf(node, all, 0) : all;
}

/** Follows a call into another contract, with the caller's arguments and all that it knows. */
export function traceCall(
  caller: Call,
  sender: Value,
  contract: Contract,
  member: FunctionDefinition | VariableDeclaration,
): Answer {
  const entry = member.nodeType === 'FunctionDefinition' ? member : undefined;
  const start = { contract, entry, caller, isExposed: caller.run.isExposed };
  const tracer = new Tracer(start, { contract, address: caller.target }, sender);
  if (member.nodeType === 'VariableDeclaration') return { value: read(tracer, member, caller) };
  tracer.path.facts = caller.facts;
  const value = tracer.invoke(member, member, caller.args);
  tracer.record(member, { kind: 'output', values: [value] });
  return { value, run: Object.assign(tracer.run, { facts: tracer.path.facts }) };
}
