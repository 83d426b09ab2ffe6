import { choice, constant, fixedValue, isFalse, lower, type Term, term } from './term.ts';

/** A value that stands at a bit offset in a word. Masks, shifts and packed storage all come down to these. */
export interface Field {
  value: Term;
  shift: number;
}

export const widthOf = ({ max }: Term) => (max === 0n ? 0 : max.toString(2).length);
export const onesOf = (width: number) => (1n << BigInt(width)) - 1n;
const numbersIn = ({ name }: Term) => name.split(',').map(Number);

/** The term that a slice is cut from, and where. */
export function cutOf(sliced: Term) {
  const [from = 0, width = 0] = numbersIn(sliced);
  return { whole: sliced.args[0] ?? sliced, from, width };
}

/** The runs of ones in a number, lowest first. */
export const runsIn = (value: bigint) =>
  [...[...value.toString(2)].reverse().join('').matchAll(/1+/g)].map(({ index, 0: { length } }) => ({
    from: index,
    width: length,
  }));

export function fieldsOf(word: Term): Field[] {
  if (word.op === 'pack') {
    const shifts = numbersIn(word);
    return word.args.map((value, index) => ({ value, shift: shifts[index] ?? 0 }));
  }
  if (isFalse(word)) return [];
  const value = fixedValue(word);
  if (value === undefined) return [{ value: word, shift: 0 }];
  const shift = (value & -value).toString(2).length - 1;
  return [{ value: constant(value >> BigInt(shift)), shift }];
}

/** The bits that may be set. */
export const occupied = (word: Term) =>
  fieldsOf(word).reduce(
    (bits, { value, shift }) => bits | ((fixedValue(value) ?? onesOf(widthOf(value))) << BigInt(shift)),
    0n,
  );

/** Two neighbours as one field, if they are both constant or were cut from one term side by side. */
function joined(low: Field, high: Field): Term | undefined {
  const gap = high.shift - low.shift;
  const [a, b] = [fixedValue(low.value), fixedValue(high.value)];
  if (a !== undefined && b !== undefined) return constant(a | (b << BigInt(gap)));
  if (low.value.op !== 'slice' || high.value.op !== 'slice') return undefined;
  const [first, second] = [cutOf(low.value), cutOf(high.value)];
  return first.whole === second.whole && first.width === gap && second.from === first.from + gap
    ? slice(first.whole, first.from, gap + second.width)
    : undefined;
}

/** The word made of these fields, of which no two may have a bit in common. */
export function pack(parts: Field[]): Term {
  const flat = parts.flatMap((part) =>
    fieldsOf(part.value).map(({ value, shift }) => ({ value, shift: shift + part.shift })),
  );
  const fields: Field[] = [];
  for (const field of flat.sort((a, b) => a.shift - b.shift)) {
    const last = fields.at(-1);
    const both = last && joined(last, field);
    if (last && both) last.value = both;
    else fields.push(field);
  }
  const [only] = fields;
  if (fields.length === 1 && only?.shift === 0) return only.value;
  const total = (end: 'min' | 'max') =>
    fields.reduce((sum, { value, shift }) => sum + (value[end] << BigInt(shift)), 0n);
  const values = fields.map(({ value }) => value);
  return term('pack', values, total('min'), total('max'), fields.map(({ shift }) => shift).join());
}

/** Choices share their branches, so that cutting each afresh would take exponential time. */
const choiceSlices = new WeakMap<Term, Map<string, Term>>();

/** `width` bits of a term that isn't negative, from bit `from` upwards. */
export function slice(whole: Term, from: number, wanted: number): Term {
  const width = Math.min(wanted, widthOf(whole) - from);
  if (width <= 0) return constant(0);
  if (width === widthOf(whole)) return whole;
  const value = fixedValue(whole);
  if (value !== undefined) return constant((value >> BigInt(from)) & onesOf(width));
  if (whole.op === 'slice') return slice(cutOf(whole).whole, cutOf(whole).from + from, width);
  if (whole.op === 'pack') {
    return pack(
      fieldsOf(whole).map(({ value, shift }) => {
        const start = Math.max(from, shift);
        return { value: slice(value, start - shift, from + width - start), shift: start - from };
      }),
    );
  }
  const name = `${from},${width}`;
  const [condition, yes, no] = whole.args;
  if (whole.op === 'choice' && condition && yes && no && [yes, no].some(hasFields)) {
    const made = choiceSlices.get(whole) ?? new Map<string, Term>();
    const result = made.get(name) ?? choice(condition, slice(yes, from, width), slice(no, from, width));
    choiceSlices.set(whole, made.set(name, result));
    return result;
  }
  return term('slice', [whole], 0n, lower(onesOf(width), whole.max >> BigInt(from)), name);
}

const withFields = new WeakMap<Term, boolean>();

/** Whether a choice leads to a packed word, whose fields are simpler to reason about than its sum. */
function hasFields(word: Term): boolean {
  if (word.op !== 'choice') return word.op === 'pack';
  const found = withFields.get(word) ?? word.args.slice(1).some(hasFields);
  withFields.set(word, found);
  return found;
}

export const masked = (word: Term, mask: bigint) =>
  pack(runsIn(mask).map(({ from, width }) => ({ value: slice(word, from, width), shift: from })));

export const shiftedLeft = (word: Term, shift: number) =>
  pack([{ value: slice(word, 0, 256 - shift), shift }]);
