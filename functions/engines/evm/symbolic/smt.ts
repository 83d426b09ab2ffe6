import { cutOf, fieldsOf, widthOf } from './bits.ts';
import { placeOf, sameValue } from './slots.ts';
import { equal, implies, isTrue, subterms, type Term, WORD } from './term.ts';

const number = (value: bigint) => (value < 0n ? `(- ${-value})` : String(value));
const isLogical = ({ op }: Term) => op === 'not' || op === 'all' || op === 'equal' || op === 'less';
const isFixed = ({ op }: Term) => op === 'constant';

const asInteger = (term: Term) =>
  isFixed(term) ? number(term.min) : isLogical(term) ? `(ite t${term.id} 1 0)` : `t${term.id}`;
const asCondition = (term: Term) => (isLogical(term) ? `t${term.id}` : `(distinct ${asInteger(term)} 0)`);
const scaled = (text: string, shift: number) => (shift === 0 ? text : `(* ${1n << BigInt(shift)} ${text})`);

const declared = (name: string, min: bigint, max: bigint) =>
  `(declare-const ${name} Int)(assert (<= ${number(min)} ${name} ${number(max)}))`;

/** A slot is compared by its parts, so the solver needn't see the number that it comes to. */
const numericParts = (term: Term) => (term.op === 'stored' || term.op === 'hash' ? [] : term.args);

/** The terms of a query, and what relates them: equal slots hold equal values, and hashes don't collide. */
function withLemmas(roots: Term[]) {
  const lemmas: Term[] = [];
  const related: Term[] = [];
  for (;;) {
    const terms = subterms([...roots, ...lemmas], numericParts);
    const added = terms.filter(
      (term) => !related.includes(term) && (term.op === 'stored' || term.op === 'hash' || isKnownHash(term)),
    );
    if (added.length === 0) return { terms, lemmas };
    for (const term of added) {
      for (const other of related) {
        const [a, b] = [term, other].map((each) => (each.op === 'stored' ? each.args[0] : undefined));
        if (a && b) lemmas.push(implies(sameValue(a, b), equal(term, other)));
        else if (!a && !b) lemmas.push(equal(sameValue(term, other), equal(term, other)));
      }
      related.push(term);
    }
  }
}

const isKnownHash = (term: Term) => isFixed(term) && placeOf(term) !== undefined;

/** Each sliced term is a sum of pieces, cut wherever a slice starts or ends. That keeps masks linear. */
function piecesIn(terms: Term[], roots: Term[]) {
  const used = new Set([
    ...roots,
    ...terms.flatMap((term) => (term.op === 'slice' ? [] : numericParts(term))),
  ]);
  // Nothing ties the pieces of a slot together unless the slot is also used whole.
  const isLoose = (whole: Term) => whole.op === 'stored' && !used.has(whole);
  const cuts = new Map<Term, Set<number>>();
  for (const { whole, from, width } of terms.filter(({ op }) => op === 'slice').map(cutOf))
    cuts.set(whole, (cuts.get(whole) ?? new Set([0, widthOf(whole)])).add(from).add(from + width));
  const within = (whole: Term, from = 0, width = widthOf(whole)) => {
    const ends = [...(cuts.get(whole) ?? [])]
      .filter((at) => at >= from && at <= from + width)
      .sort((a, b) => a - b);
    return ends
      .slice(0, -1)
      .map((at, index) => ({ name: `t${whole.id}_${at}`, at, width: (ends[index + 1] ?? at) - at }));
  };
  const total = (whole: Term, from = 0, width?: number) =>
    `(+ 0 ${within(whole, from, width)
      .map(({ name, at }) => scaled(name, at - from))
      .join(' ')})`;
  const declare = (whole: Term) =>
    cuts.has(whole)
      ? within(whole)
          .map(({ name, width }) => declared(name, 0n, (1n << BigInt(width)) - 1n))
          .concat(isLoose(whole) ? [] : `(assert (= ${asInteger(whole)} ${total(whole)}))`)
      : [];
  return { total, declare };
}

const multiplied = new WeakMap<Term, boolean>();

/** A product or quotient of unknowns, or what is left of one after wrapping or dividing. */
export function isNonlinear(term: Term): boolean {
  const { op, args } = term;
  if (op === 'product' && !args.some(isFixed)) return true;
  if (op !== 'product' && op !== 'quotient' && op !== 'wrapped') return false;
  return (
    (op === 'quotient' && !args.slice(1).some(isFixed)) || (op !== 'product' && args.some(holdsNonlinear))
  );
}

function holdsNonlinear(term: Term): boolean {
  const parts = term.op === 'choice' ? term.args.slice(1) : numericParts(term);
  const found = multiplied.get(term) ?? (isNonlinear(term) || parts.some(holdsNonlinear));
  multiplied.set(term, found);
  return found;
}

/** What is true of a product or quotient of unknowns, and is linear. */
function boundsOn({ op, id }: Term, a: string, b: string) {
  const result = `t${id}`;
  if (op === 'wrapped') return `(=> (< ${a} ${WORD}) (= ${result} ${a}))`;
  const isZero = `(= ${result} 0)`;
  return op === 'product'
    ? `(ite (or (= ${a} 0) (= ${b} 0)) ${isZero} (and (>= ${result} ${a}) (>= ${result} ${b})))`
    : `(ite (or (= ${b} 0) (< ${a} ${b})) ${isZero} (<= 1 ${result} ${a}))`;
}

export interface Query {
  /** Conditions that are to hold together. */
  holds: Term[];
  /** Terms whose values are wanted, if they can. The script names them `wanted0`, `wanted1` and so on. */
  wanted?: Term[];
  /** Whether to multiply unknowns. Without, the solver is quick, and only its "impossible" can be trusted. */
  exact?: boolean;
}

/** A query in SMT-LIB. */
export function scriptOf({ holds, wanted = [], exact = false }: Query): string {
  const { terms, lemmas } = withLemmas([...holds, ...wanted]);
  const pieces = piecesIn(terms, [...holds, ...wanted, ...lemmas]);
  const functions = new Map<string, string>();
  const lines: string[] = [];

  function applied(name: string, args: string[]) {
    if (!functions.has(name)) {
      functions.set(name, `f${functions.size}`);
      lines.push(`(declare-fun ${functions.get(name)} (${args.map(() => 'Int').join(' ')}) Int)`);
    }
    return `(${functions.get(name)} ${args.join(' ')})`;
  }

  function definitionOf(term: Term): string | undefined {
    const args = term.args.map(asInteger);
    const [a = '', b = '', c = ''] = args;
    if (!exact && isNonlinear(term)) return applied(term.op, args);
    switch (term.op) {
      case 'not':
        return `(not ${term.args.map(asCondition).join('')})`;
      case 'all':
        return `(and ${term.args.map(asCondition).join(' ')})`;
      case 'equal':
        return `(= ${a} ${b})`;
      case 'less':
        return `(< ${a} ${b})`;
      case 'choice':
        return `(ite ${term.args.map(asCondition)[0]} ${b} ${c})`;
      case 'sum':
        return `(+ 0 ${args.join(' ')})`;
      case 'difference':
        return `(- ${a} ${b})`;
      case 'product':
        return `(* ${a} ${b})`;
      case 'quotient':
        return `(ite (= ${b} 0) 0 (div ${a} ${b}))`;
      case 'add':
        return `(ite (< (+ ${a} ${b}) ${WORD}) (+ ${a} ${b}) (- (+ ${a} ${b}) ${WORD}))`;
      case 'sub':
        return `(ite (< ${a} ${b}) (- (+ ${a} ${WORD}) ${b}) (- ${a} ${b}))`;
      case 'wrapped':
        return `(ite (< ${a} ${WORD}) ${a} (mod ${a} ${WORD}))`;
      case 'slice':
        return pieces.total(cutOf(term).whole, cutOf(term).from, cutOf(term).width);
      case 'pack':
        return `(+ 0 ${fieldsOf(term)
          .map(({ value, shift }) => scaled(asInteger(value), shift))
          .join(' ')})`;
      case 'unknown':
        return args.length > 0 ? applied(term.name, args) : undefined;
      default:
        return undefined;
    }
  }

  for (const term of terms.filter((each) => !isFixed(each))) {
    const name = `t${term.id}`;
    const definition = definitionOf(term);
    if (!definition) lines.push(declared(name, term.min, term.max));
    else {
      lines.push(`(define-fun ${name} () ${isLogical(term) ? 'Bool' : 'Int'} ${definition})`);
      if (term.op === 'unknown' || isNonlinear(term))
        lines.push(`(assert (<= ${number(term.min)} ${name} ${number(term.max)}))`);
    }
    const [a = '', b = ''] = term.args.map(asInteger);
    if (isNonlinear(term)) lines.push(`(assert ${boundsOn(term, a, b)})`);
    lines.push(...pieces.declare(term));
  }
  for (const term of [...holds, ...lemmas]) if (!isTrue(term)) lines.push(`(assert ${asCondition(term)})`);
  for (const [index, term] of wanted.entries())
    lines.push(`(declare-const wanted${index} Int)(assert (= wanted${index} ${asInteger(term)}))`);
  return lines.join('\n');
}
