import { commonTo, textsOf } from './diff.ts';
import { gramsIn, once, overlapOf, type Statement } from './structure.ts';

const gramsOf = once(({ words }: Statement) => gramsIn(textsOf(words)));

export const likeness = (a: Statement, b: Statement) =>
  a.key === b.key ? 1 : overlapOf(gramsOf(a), gramsOf(b));

/** In hundredths, so that equal sums are equal. Any statement may replace another in its place, but for little. */
function worth(a: Statement, b: Statement): number {
  if (a.key === '}' || b.key === '}') return a.key === b.key ? 30 : -1;
  return a.key === b.key ? 200 : 5 + Math.round(80 * likeness(a, b));
}

const MAX_CELLS = 250_000;

/** Needleman and Wunsch's alignment. Among equally good ones, it pairs statements as early as it can. */
function bestAlignment(before: Statement[], after: Statement[]): [Statement, Statement][] {
  if (before.length * after.length > MAX_CELLS) return [];
  const width = after.length + 1;
  const table = new Int32Array((before.length + 1) * width);
  const best = (i: number, j: number) => table[i * width + j] ?? 0;
  const paired = (i: number, j: number) =>
    before[i] && after[j] ? worth(before[i], after[j]) + best(i + 1, j + 1) : -1;
  for (let i = before.length - 1; i >= 0; i--)
    for (let j = after.length - 1; j >= 0; j--)
      table[i * width + j] = Math.max(paired(i, j), best(i + 1, j), best(i, j + 1));

  const pairs: [Statement, Statement][] = [];
  for (let i = 0, j = 0; i < before.length && j < after.length; ) {
    if (best(i, j) === paired(i, j)) pairs.push([before[i++], after[j++]] as [Statement, Statement]);
    else if (best(i, j) === best(i + 1, j)) i++;
    else j++;
  }
  return pairs;
}

const keysOf = (statements: Statement[]) => statements.map(({ key }) => key);

/** Each statement's counterpart, keeping their order. Long lists are first cut at the statements that agree. */
export function align(before: Statement[], after: Statement[]): Map<Statement, Statement> {
  const isSame = before.length === after.length && before.every(({ key }, at) => key === after[at]?.key);
  if (!isSame && before.length * after.length <= MAX_CELLS) return new Map(bestAlignment(before, after));
  const pairs = new Map<Statement, Statement>();
  let [left, right] = [0, 0];
  for (const [i, j] of [...commonTo(keysOf(before), keysOf(after)), [before.length, after.length] as const]) {
    for (const [old, now] of bestAlignment(before.slice(left, i), after.slice(right, j))) pairs.set(old, now);
    if (before[i] && after[j]) pairs.set(before[i], after[j]);
    [left, right] = [i + 1, j + 1];
  }
  return pairs;
}
