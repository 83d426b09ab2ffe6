/**
 * Terms over the integers. Z3 decides sums of balances at once as integers, and times out on them as 256-bit
 * vectors. A condition is a term too, and holds when it isn't zero. Equal terms are one object, and each knows
 * its range, which settles most masks and overflow checks before the solver is asked.
 */
export interface Term {
  readonly id: number;
  readonly op: Op;
  readonly args: readonly Term[];
  /** Tells apart terms of one `op` and `args`: the name of an unknown, or the length of a hash's input. */
  readonly name: string;
  readonly min: bigint;
  readonly max: bigint;
}

type Logic = 'not' | 'all' | 'equal' | 'less' | 'choice';
type Arithmetic = 'sum' | 'difference' | 'product' | 'quotient' | 'add' | 'sub' | 'wrapped';
export type Op = 'constant' | 'unknown' | 'hash' | 'stored' | 'slice' | 'pack' | Logic | Arithmetic;

export const WORD = 1n << 256n;
export const MAX_WORD = WORD - 1n;

const known = new Map<string, Term>();
let count = 0;

/** Frees the terms made so far, which must not be mixed with later ones. */
export const forgetTerms = () => known.clear();

export function term(op: Op, args: readonly Term[], min: bigint, max: bigint, name = ''): Term {
  if (min === max && op !== 'constant') return constant(min);
  const key = op === 'constant' ? min.toString(32) : `${op} ${name} ${args.map(({ id }) => id).join()}`;
  let found = known.get(key);
  if (!found) {
    found = { id: count++, op, args, name, min, max };
    known.set(key, found);
  }
  return found;
}

export const constant = (value: bigint | number | boolean): Term =>
  term('constant', [], BigInt(value), BigInt(value));

/** The value of a term that has only one. */
export const fixedValue = ({ min, max }: Term) => (min === max ? min : undefined);
export const isTrue = ({ min, max }: Term) => min > 0n || max < 0n;
export const isFalse = ({ min, max }: Term) => min === 0n && max === 0n;
export const isBit = ({ min, max }: Term) => min >= 0n && max <= 1n;

export const lower = (a: bigint, b: bigint) => (a < b ? a : b);
export const higher = (a: bigint, b: bigint) => (a > b ? a : b);

/** A value of which nothing is known but its size, and that the same name and arguments give it again. */
export const unknown = (name: string, bits = 256, args: readonly Term[] = []) =>
  term('unknown', args, 0n, (1n << BigInt(bits)) - 1n, `${name}/${bits}`);

/** A value unrelated to any other, even at the same place in the code. */
export const fresh = (name: string, bits = 256) => unknown(`${name}#${count++}`, bits);

const ordered = (a: Term, b: Term) => (a.id < b.id ? [a, b] : [b, a]);

export function not(a: Term): Term {
  if (isTrue(a) || isFalse(a)) return constant(isFalse(a));
  const [inner] = a.args;
  if (a.op === 'not' && inner && isBit(inner)) return inner;
  // Compilers test equality by subtracting.
  if (a.op === 'sub' && inner && a.args[1]) return equal(inner, a.args[1]);
  return term('not', [a], 0n, 1n);
}

/** 1 if it holds, or else 0. */
export const truth = (a: Term) => (isBit(a) ? a : not(not(a)));

export function all(...conditions: Term[]): Term {
  const parts = new Set(conditions.flatMap((each) => (each.op === 'all' ? each.args : [truth(each)])));
  const open = [...parts].filter((part) => !isTrue(part));
  if (open.some((part) => isFalse(part) || (part.op === 'not' && part.args.some((arg) => parts.has(arg)))))
    return constant(false);
  if (open.length < 2) return open[0] ?? constant(true);
  open.sort((a, b) => a.id - b.id);
  return term('all', open, 0n, 1n);
}

export const any = (...conditions: Term[]) => not(all(...conditions.map(not)));
export const implies = (premise: Term, conclusion: Term) => any(not(premise), conclusion);

export function equal(a: Term, b: Term): Term {
  if (a === b) return constant(true);
  if (a.max < b.min || b.max < a.min) return constant(false);
  if (isFalse(a)) return not(b);
  if (isFalse(b)) return not(a);
  if (isBit(a) && fixedValue(b) === 1n) return a;
  if (isBit(b) && fixedValue(a) === 1n) return b;
  return term('equal', ordered(a, b), 0n, 1n);
}

export const differs = (a: Term, b: Term) => not(equal(a, b));

export function less(a: Term, b: Term): Term {
  if (a === b || a.min >= b.max) return constant(false);
  return a.max < b.min ? constant(true) : term('less', [a, b], 0n, 1n);
}

export const atMost = (a: Term, b: Term) => not(less(b, a));

export function choice(condition: Term, yes: Term, no: Term): Term {
  if (isTrue(condition) || yes === no) return yes;
  if (isFalse(condition)) return no;
  if (isFalse(no) && isBit(yes)) return all(condition, yes);
  return term('choice', [truth(condition), yes, no], lower(yes.min, no.min), higher(yes.max, no.max));
}

export function sum(...terms: Term[]): Term {
  const parts = terms.filter((part) => !isFalse(part)).sort((a, b) => a.id - b.id);
  if (parts.length < 2) return parts[0] ?? constant(0);
  const total = (end: 'min' | 'max') => parts.reduce((sum, part) => sum + part[end], 0n);
  return term('sum', parts, total('min'), total('max'));
}

export function difference(a: Term, b: Term): Term {
  if (a === b) return constant(0);
  return isFalse(b) ? a : term('difference', [a, b], a.min - b.max, a.max - b.min);
}

/** Of terms that aren't negative. */
export function product(a: Term, b: Term): Term {
  if (fixedValue(a) === 1n) return b;
  if (fixedValue(b) === 1n) return a;
  return term('product', ordered(a, b), a.min * b.min, a.max * b.max);
}

/** Of terms that aren't negative. Rounds down, and gives 0 for a divisor of 0, as the EVM does. */
export function quotient(a: Term, b: Term): Term {
  if (isFalse(b)) return b;
  if (fixedValue(b) === 1n) return a;
  // This is how SafeMath looks for an overflow, and a product that could have one is `wrapped`.
  const factor = a.op === 'product' && a.args.includes(b) && (a.args.find((arg) => arg !== b) ?? b);
  if (factor) return choice(b, factor, constant(0));
  return term('quotient', [a, b], b.min > 0n ? a.min / b.max : 0n, a.max / higher(b.min, 1n));
}

/** These terms and all within them, each once, inner ones first. */
export function subterms(roots: readonly Term[], inside = (outer: Term) => outer.args): Term[] {
  const found = new Set(roots);
  for (const outer of found) for (const inner of inside(outer)) found.add(inner);
  return [...found].sort((a, b) => a.id - b.id);
}
