import { visitSpans } from '#functions/engines/sources/line-count.ts';
import { hashText } from './hash.ts';
import { isProgram, reservedIn } from './vocabulary.ts';

/** A copy may rename a name, and reword a string or an address. The rest is fixed. */
export const FIXED = 0;
export const NAME = 1;
export const STRING = 2;

/** A file without its layout and comments: what stays the same when it is reformatted. */
export interface Tokens {
  /** For each token, a hash of its text, with its class in the lowest two bits. */
  codes: Int32Array;
  /** For each token, its line. */
  lines: Int32Array;
}

export const classOf = (code: number) => code & 3;

/** A token in its one spelling, and where it starts. */
export interface Word {
  text: string;
  line: number;
  at: number;
  isString: boolean;
  /** On a closing bracket: the comma before it, which was left out. */
  comma?: Word;
}

const WORD = /\r\n|[\r\n]|[\w$]+|[^\s\0-\x20]/g;
const STRING_LINE = /\r\n|[\r\n]|\S(?:[^\r\n]*\S)?/g;
const LINE_END = /\r\n|[\r\n]/g;

const SPELLINGS = new Map([
  ['uint', 'uint256'],
  ['int', 'int256'],
]);

/** The one way to write a token that formatters write in several. */
export function spelling(found: string, isString: boolean, language: string | undefined): string {
  if (isString) return found.replace(/^'|'$/g, '"');
  if (isNumber(found)) return found.replaceAll('_', '').toLowerCase();
  return (language === 'Solidity' && SPELLINGS.get(found)) || found;
}

/** Any text as words, whether or not it compiles. A string that spans lines is a word on each. */
export function wordsOf(text: string, language: string | undefined): Word[] {
  const words: Word[] = [];
  let line = 1;
  let position = 0;

  function read(end: number, pattern: RegExp) {
    const piece = text.slice(position, end);
    const isString = pattern === STRING_LINE;
    pattern.lastIndex = 0;
    for (let match = pattern.exec(piece); match; match = pattern.exec(piece)) {
      const [found] = match;
      if (found[0] === '\n' || found[0] === '\r') line++;
      else {
        // Formatters add and remove the comma that ends a list.
        const comma = ')]}'.includes(found) && words.at(-1)?.text === ',' ? words.pop() : undefined;
        const word = {
          text: spelling(found, isString, language),
          line,
          at: position + match.index,
          isString,
        };
        words.push(comma ? { ...word, comma } : word);
      }
    }
    position = end;
  }

  visitSpans(text, language, (start, end, isComment) => {
    read(start, WORD);
    read(end, isComment ? LINE_END : STRING_LINE);
  });
  read(text.length, WORD);
  return words;
}

const isNumber = (text: string) => text.charCodeAt(0) >= 48 && text.charCodeAt(0) <= 57;
const STARTS_NAME = /^[a-z_$]/i;
const ADDRESS = /^0x[\da-f]{40}$/;

export function encode(words: readonly Word[], language: string | undefined): Tokens {
  const [isReserved, hasNames] = [reservedIn(language), isProgram(language)];
  const textAt = (index: number) => words[index]?.text ?? '';
  const tokens = { codes: new Int32Array(words.length), lines: new Int32Array(words.length) };

  function classAt({ text, isString }: Word, index: number): number {
    if (!hasNames) return FIXED;
    if (isString || ADDRESS.test(text)) return STRING;
    const isName =
      STARTS_NAME.test(text) && !isReserved(text, textAt(index - 1), textAt(index - 2), textAt(index + 1));
    return isName ? NAME : FIXED;
  }

  words.forEach((word, index) => {
    tokens.codes[index] = (hashText(word.text) << 2) | classAt(word, index);
    tokens.lines[index] = word.line;
  });
  return tokens;
}

export const tokenise = (text: string, language: string | undefined) =>
  encode(wordsOf(text, language), language);

/** Tokens with each name replaced by its number in order of appearance. Equal for a copy, however renamed. */
export function anonymous(codes: Int32Array): Int32Array {
  const numbers = new Map<number, number>();
  return codes.map((code) => {
    if (classOf(code) !== NAME) return classOf(code) === STRING ? STRING : code;
    if (!numbers.has(code)) numbers.set(code, (numbers.size << 2) | NAME);
    return numbers.get(code) ?? NAME;
  });
}
