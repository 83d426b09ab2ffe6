import type { VariableDeclaration } from 'solidity-ast';
import type { Node } from '#functions/engines/solidity/syntax/nodes.ts';
import type { Contract } from './contract.ts';
import type { Run } from './step.ts';

/** A contract at an address, as a call from another one finds it. */
export interface Instance {
  contract: Contract;
  address: Value;
}

/** What a call gives back if it reaches a certain contract. A getter answers without a run. */
export interface Answer {
  value: Value;
  run?: Run;
}

interface Term {
  /** Where the value arose. It keeps this through local variables and internal calls. */
  node: Node;
  /** The values that it is made from. */
  operands: Value[];
}

/** A place in storage, and what was read from it. Its operands are the keys in its path. */
export interface Slot extends Term {
  kind: 'slot';
  variable: VariableDeclaration;
  /** Keys and member names: `stakes[who].amount` has the value of `who`, then "amount". */
  path: (Value | string)[];
  /** How many steps had run when it was read. */
  time: number;
  /** What the same transaction had certainly put there by then. */
  stored?: Value;
  /** Whose storage it is, unless it is that of the contract in which the transaction starts. */
  instance?: Instance;
}

/** What an expression holds, in terms of the transaction and the storage that it starts from. */
export type Value =
  | Slot
  | (Term & { kind: 'constant'; value: bigint | string })
  /** A parameter of the function that the transaction starts in. */
  | (Term & { kind: 'input' })
  /** Such as `msg.sender`, `block.timestamp` or `this`. */
  | (Term & { kind: 'global'; name: string })
  /** An operator, a built-in function, `cast`, `tuple`, `[]` or `.member`, applied to its operands. */
  | (Term & { kind: 'operation'; operator: string; roundsUp?: boolean })
  /** A struct in memory. Members that it doesn't name are those of `rest`. */
  | (Term & { kind: 'record'; members: Map<string, Value>; rest?: Value })
  /** One of its operands, each under the condition at the same index. */
  | (Term & { kind: 'choice'; conditions: Value[] })
  /** What another contract's function returned. Its operands are the target and the arguments. It is traced when asked. */
  | (Term & { kind: 'result'; name: string; isView: boolean; askedBy: Run; answers(): Answer[] })
  | (Term & { kind: 'unknown' });

export const constant = (node: Node, value: bigint | string): Value => ({
  kind: 'constant',
  node,
  operands: [],
  value,
});
export const global = (node: Node, name: string): Value => ({ kind: 'global', node, operands: [], name });
export const unknown = (node: Node): Value => ({ kind: 'unknown', node, operands: [] });

export const slotOf = (node: Node, variable: VariableDeclaration, time: number): Slot => ({
  kind: 'slot',
  node,
  variable,
  path: [],
  operands: [],
  time,
});

export const numberOf = (value: Value | undefined) =>
  value?.kind === 'constant' && typeof value.value === 'bigint' ? value.value : undefined;

export const isSlot = (value: Value | undefined): value is Slot => value?.kind === 'slot';

export const isGlobal = (value: Value | undefined, ...names: string[]) =>
  value?.kind === 'global' && names.includes(value.name);

export const isOperation = (value: Value | undefined, ...operators: string[]) =>
  value?.kind === 'operation' && operators.includes(value.operator);

/** Booleans are 0 and 1. */
const folds: Record<string, (a: bigint, b: bigint) => bigint | boolean | undefined> = {
  '+': (a, b) => a + b,
  '-': (a, b) => a - b,
  '*': (a, b) => a * b,
  '/': (a, b) => (b ? a / b : undefined),
  '**': (a, b) => (b >= 0n && b <= 256n && a < 1n << 256n ? a ** b : undefined),
  '<<': (a, b) => (b <= 256n ? a << b : undefined),
  '==': (a, b) => a === b,
  '!=': (a, b) => a !== b,
  '<': (a, b) => a < b,
  '<=': (a, b) => a <= b,
  '>': (a, b) => a > b,
  '>=': (a, b) => a >= b,
};

export function operation(node: Node, operator: string, ...operands: Value[]): Value {
  const [a, b] = operands.map(numberOf);
  const folded =
    a !== undefined && b !== undefined && Object.hasOwn(folds, operator)
      ? folds[operator]?.(a, b)
      : undefined;
  if (folded !== undefined) return constant(node, BigInt(folded));
  if (operator === '!' && a !== undefined) return constant(node, BigInt(!a));
  return { kind: 'operation', node, operator, operands };
}

export function not(value: Value): Value {
  if (isOperation(value, '==', '!='))
    return operation(value.node, isOperation(value, '==') ? '!=' : '==', ...value.operands);
  return (isOperation(value, '!') && value.operands[0]) || operation(value.node, '!', value);
}

export function record(node: Node, members: Map<string, Value>, rest?: Value): Value {
  return { kind: 'record', node, members, rest, operands: [...members.values(), ...(rest ? [rest] : [])] };
}

/** A member of a struct, or an element of an array or a mapping, as read at `time`. */
export function select(node: Node, base: Value, key: Value | string, time: number): Value {
  const isMember = typeof key === 'string';
  if (base.kind === 'slot') {
    const operands = isMember ? base.operands : [...base.operands, key];
    const stored = base.stored && select(node, base.stored, key, time);
    return { ...base, node, path: [...base.path, key], operands, time, stored };
  }
  if (base.kind === 'record' && isMember)
    return base.members.get(key) ?? (base.rest ? select(node, base.rest, key, time) : unknown(node));
  if (
    base.kind === 'choice' &&
    isMember &&
    base.operands.every(({ kind }) => kind === 'slot' || kind === 'record')
  )
    return { ...base, node, operands: base.operands.map((option) => select(node, option, key, time)) };
  return isMember ? operation(node, `.${key}`, base) : operation(node, '[]', base, key);
}

/** One of the values in a tuple, or of those that a call returned. */
export const componentOf = (node: Node, tuple: Value, index: number) =>
  (isOperation(tuple, 'tuple') && tuple.operands[index]) || operation(node, `.${index}`, tuple);

/** Looks through conversions between number types. */
export function uncast(value: Value): Value {
  const [inner] = value.operands;
  return inner && isOperation(value, 'cast') ? uncast(inner) : value;
}

/** Looks through storage that the same transaction has just written. */
export const contentOf = (value: Value): Value =>
  isSlot(value) && value.stored ? contentOf(value.stored) : value;

/** A slot without its keys. */
export const shapeOf = ({ variable, path }: Slot) =>
  path.reduce<string>((shape, key) => `${shape}.${typeof key === 'string' ? key : '[]'}`, `${variable.id}`);

/** What, beside its operands, tells a value from others of its kind. */
function labelOf(value: Value): unknown {
  switch (value.kind) {
    case 'constant':
      return value.value;
    case 'global':
      return value.name;
    case 'operation':
      // These stand for whatever the tracer cannot see, which their operands do not determine.
      return isOperation(value, 'assembly', 'varying', 'opaque', 'new') ? value : value.operator;
    case 'slot':
      return shapeOf(value);
    default:
      return value;
  }
}

const sharesStorage = (a: Slot, b: Slot) => a.instance?.contract === b.instance?.contract;

/** Whether two values are the same expression. The depth keeps long chains of arithmetic cheap to compare. */
export function same(first: Value | undefined, second: Value | undefined, depth = 8): boolean {
  if (!first || !second) return false;
  const [a, b] = [uncast(first), uncast(second)];
  if (a === b) return true;
  if (depth === 0 || a.kind !== b.kind || a.operands.length !== b.operands.length) return false;
  if (isSlot(a) && isSlot(b) && (a.variable !== b.variable || !sharesStorage(a, b))) return false;
  if (labelOf(a) !== labelOf(b)) return false;
  const matches = (operands: Value[]) => operands.every((each, at) => same(each, b.operands[at], depth - 1));
  return matches(a.operands) || (isOperation(a, '+', '*') && matches(a.operands.toReversed()));
}

/** Like `same`, and two answers to the same question count too. */
export function isAlike(a: Value, b: Value): boolean {
  if (a.kind !== 'result' || b.kind !== 'result') return same(a, b);
  return (
    a.name === b.name &&
    a.operands.length === b.operands.length &&
    a.operands.every((each, at) => isAlike(each, b.operands[at] ?? a))
  );
}

/** Whether two slots can be the same place, or one be inside the other, for some keys. */
export const overlaps = (a: Slot, b: Slot) =>
  a.variable === b.variable &&
  a.path.every((key, index) => {
    const other = b.path[index];
    return other === undefined || key === other || (typeof key !== 'string' && typeof other !== 'string');
  });

/** Whether two slots of one transaction are the same place, or one is inside the other. */
export const coincides = (a: Slot, b: Slot) =>
  overlaps(a, b) &&
  sharesStorage(a, b) &&
  a.operands.every((key, index) => index >= b.operands.length || same(key, b.operands[index]));

/** Everything that `roots` lead to, each once, nearest first. */
export function closure<T>(roots: Iterable<T>, next: (item: T) => Iterable<T>): T[] {
  const found = new Set(roots);
  for (const item of found) for (const other of next(item)) found.add(other);
  return [...found];
}

/** All that values depend on, with the keys of slots and the arguments of calls. */
export const partsOf = (...values: Value[]) => closure(values, ({ operands }) => operands);

/** The operands whose content ends up in a value. A key picks a slot, but says nothing of what it holds. */
export function inflowOf(value: Value): Value[] {
  if (value.kind === 'slot' || value.kind === 'result') return [];
  return isOperation(value, '[]') ? value.operands.slice(0, 1) : value.operands;
}

/** The values whose content flows into these. */
export const sourcesOf = (...values: Value[]) => closure(values, inflowOf);

/** What a value may be, depending on the path taken. */
export const optionsOf = (value: Value) =>
  closure([value], (each) =>
    each.kind === 'choice' || isOperation(each, 'cast') ? each.operands : [],
  ).filter((each) => each.kind !== 'choice' && !isOperation(each, 'cast'));
