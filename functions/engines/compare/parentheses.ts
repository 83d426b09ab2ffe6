import type { Word } from '#functions/engines/similarity/tokens.ts';

/** Solidity's binary operators, loosest first. */
const LEVELS = ['||', '&&', '== !=', '< > <= >=', '|', '^', '&', '<< >>', '+ -', '* / %', '**'];
const BINDING = new Map(
  LEVELS.flatMap((operators, level) =>
    operators.split(' ').map((operator) => [operator, level + 1] as const),
  ),
);
const OPENS_EXPRESSION = /^([([,?:]|return|([-+*/%|&^]|<<|>>)?=)$/;
const CLOSES_EXPRESSION = /^[)\],;?:}]$/;
const ENDS_OPERAND = /^(?!return$)[\w$"]|^[)\]]$/;

/** How tightly the loosest operator between two parentheses binds. Zero for what must keep them. */
function bindingWithin(words: readonly Word[], open: number, close: number): number {
  let [loosest, depth] = [Number.POSITIVE_INFINITY, 0];
  for (let at = open + 1; at < close; at++) {
    const text = words[at]?.text ?? '';
    if (/^[([{]$/.test(text)) depth++;
    else if (/^[)\]}]$/.test(text)) depth--;
    else if (depth === 0 && !/^[\w$".!~]/.test(text)) loosest = Math.min(loosest, BINDING.get(text) ?? 0);
    else if (depth === 0 && text === '!=') loosest = Math.min(loosest, BINDING.get(text) ?? 0);
  }
  return Number.isFinite(loosest) ? loosest : 0;
}

function changesNothing(words: readonly Word[], open: number, close: number): boolean {
  const textAt = (index: number) => words[index]?.text ?? '';
  const [left, right] = [textAt(open - 1), textAt(close + 1)];
  // A minus with no operand before it is unary, and binds tighter than all of these.
  const leftBinary = ENDS_OPERAND.test(textAt(open - 2)) ? BINDING.get(left) : undefined;
  const before = OPENS_EXPRESSION.test(left) ? 0 : leftBinary;
  const after = CLOSES_EXPRESSION.test(right) ? 0 : BINDING.get(right);
  // Which way `**` groups depends on the compiler's version.
  if (before === undefined || after === undefined || right === '**') return false;
  const within = bindingWithin(words, open, close);
  return within > before && within >= after;
}

/** Formatters write `(a * b) / c` for `a * b / c`. Parentheses that group differently are kept. */
export function withoutIdleParentheses(words: readonly Word[]): Word[] {
  const idle = new Set<number>();
  const opened: number[] = [];
  words.forEach(({ text }, at) => {
    if (text === '(') opened.push(at);
    const open = text === ')' ? opened.pop() : undefined;
    if (open !== undefined && changesNothing(words, open, at)) idle.add(open).add(at);
  });
  return words.filter((_, at) => !idle.has(at));
}
