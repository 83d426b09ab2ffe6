import { outlineOf } from '#functions/engines/solidity/syntax/outline.ts';
import type { LineRange } from '#shared/domain/sources/reading.ts';
import { gramsOf } from './grams.ts';
import { keyOf } from './hash.ts';
import { type Print, type Shingles, shinglesOf } from './minhash.ts';
import { anonymous, encode, type Tokens, type Word, wordsOf } from './tokens.ts';
import { isProgram } from './vocabulary.ts';

/** A function's name and its words, from `first` to `last`. */
interface Extent {
  name: string;
  first: number;
  last: number;
}

/** Solidity's functions and modifiers that have a body, with their offsets in the text. */
export function solidityFunctions(text: string) {
  return outlineOf(text).flatMap(({ kind, name, container, start, end, startLine, endLine }) => {
    if ((kind !== 'function' && kind !== 'modifier') || text[end - 1] === ';') return [];
    const lines = { start: startLine, end: endLine };
    return { kind, name: container ? `${container}.${name}` : name, from: start, to: end - 1, ...lines };
  });
}

function inSolidity(text: string, words: Word[]): Extent[] {
  let at = 0;
  const indexAt = (offset: number) => {
    while ((words[at]?.at ?? offset) < offset) at++;
    return at;
  };
  return solidityFunctions(text).map(({ name, from, to }) => ({
    name,
    first: indexAt(from),
    last: indexAt(to),
  }));
}

const DECLARES = new Set(['fn', 'fun', 'func', 'function']);
const CONTROLS = new Set([
  'if',
  'for',
  'while',
  'switch',
  'catch',
  'match',
  'return',
  'synchronized',
  'using',
]);
const MAX_HEAD = 200;

/** In languages with braces: after a keyword such as `fn`, or a name and its parameters right before a block. */
function inBraces(words: Word[]): Extent[] {
  const textAt = (index: number) => words[index]?.text ?? '';
  const partners = new Map<number, number>();
  const open: Record<string, number[]> = { '(': [], '{': [] };
  words.forEach(({ text }, at) => {
    if (text === '(' || text === '{') open[text]?.push(at);
    else if (text === ')' || text === '}') partners.set(open[text === ')' ? '(' : '{']?.pop() ?? -1, at);
  });
  const isName = (at: number) => /^[a-z_$]/i.test(textAt(at)) && !CONTROLS.has(textAt(at));

  function bodyAfter(first: number): number | undefined {
    if (!DECLARES.has(textAt(first))) {
      const close = isName(first) && textAt(first + 1) === '(' && partners.get(first + 1);
      return close && textAt(close + 1) === '{' ? close + 1 : undefined;
    }
    for (let at = first; at < first + MAX_HEAD && textAt(at) !== ';'; at++) {
      if (textAt(at) === '{') return at;
      at = partners.get(at) ?? at;
    }
    return undefined;
  }

  const extents: Extent[] = [];
  for (let first = 0; first < words.length; first++) {
    const last = partners.get(bodyAfter(first) ?? Number.NaN);
    if (last === undefined) continue;
    // Go names a method after its receiver.
    const nameAt = DECLARES.has(textAt(first)) ? (partners.get(first + 1) ?? first) + 1 : first;
    if (!isName(nameAt)) continue;
    extents.push({ name: textAt(nameAt), first, last });
    first = last;
  }
  return extents;
}

/** In Python and Vyper, a `def` goes on until a line is indented no further than its own. */
function inIndented(text: string, words: Word[]): Extent[] {
  const indentOf = ({ at }: Word) => at - text.lastIndexOf('\n', at);
  const extents: Extent[] = [];
  let current: (Extent & { indent: number }) | undefined;
  let depth = 0;
  words.forEach((word, at) => {
    const startsLine = depth <= 0 && !word.isString && word.line !== words[at - 1]?.line;
    if ('([{'.includes(word.text)) depth++;
    else if (')]}'.includes(word.text)) depth--;
    if (startsLine && current && indentOf(word) <= current.indent) current = undefined;
    const keywordAt = word.text === 'async' ? at + 1 : at;
    if (current) current.last = at;
    else if (startsLine && words[keywordAt]?.text === 'def') {
      current = { name: words[keywordAt + 1]?.text ?? '', first: at, last: at, indent: indentOf(word) };
      extents.push(current);
    }
  });
  return extents;
}

export interface SourceFunction extends LineRange, Print {
  name: string;
  tokens: Tokens;
}

const SHINGLE = 5;
const MIN_TOKENS = 16;
/** Shorter functions, such as setters, all look alike without their names. */
const MIN_TOKENS_RENAMED = 45;

function printOf({ codes }: Tokens): Print {
  if (codes.length < MIN_TOKENS_RENAMED) return { key: keyOf(codes), shingles: new Uint16Array() };
  return { key: keyOf(anonymous(codes)), shingles: shinglesOf(gramsOf(codes, SHINGLE)) };
}

/** The functions among a text's words, in any language. */
export function extentsOf(text: string, words: Word[], language: string | undefined): Extent[] {
  if (language === 'Solidity') return inSolidity(text, words);
  if (language === 'Python' || language === 'Vyper') return inIndented(text, words);
  return isProgram(language) ? inBraces(words) : [];
}

/** A file's tokens, and those of its functions that are long enough to recognise. */
export function readCode(text: string, language: string | undefined) {
  const words = wordsOf(text, language);
  const tokens = encode(words, language);
  const functions = extentsOf(text, words, language).flatMap(({ name, first, last }): SourceFunction[] => {
    const own = {
      codes: tokens.codes.subarray(first, last + 1),
      lines: tokens.lines.subarray(first, last + 1),
    };
    const lines = { start: own.lines[0] ?? 1, end: own.lines.at(-1) ?? 1 };
    return own.codes.length < MIN_TOKENS ? [] : [{ name, ...lines, ...printOf(own), tokens: own }];
  });
  return { tokens, functions };
}

export const overlaps = (a: LineRange, b: LineRange) => a.start <= b.end && b.start <= a.end;

/** The n-grams that lie within some lines of a function. */
export function shinglesWithin({ tokens }: SourceFunction, ranges: readonly LineRange[]): Shingles {
  const isInside = (at: number) => {
    const line = tokens.lines[at] ?? 0;
    return ranges.some(({ start, end }) => start <= line && line <= end);
  };
  return shinglesOf(
    gramsOf(tokens.codes, SHINGLE).filter((_, at) => isInside(at) && isInside(at + SHINGLE - 1)),
  );
}
