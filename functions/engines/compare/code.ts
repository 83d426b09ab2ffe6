import { type Word, wordsOf } from '#functions/engines/similarity/tokens.ts';
import { isProgram } from '#functions/engines/similarity/vocabulary.ts';
import { languageOf } from '#functions/engines/sources/languages.ts';
import { splitLines } from '#shared/domain/common/lines.ts';
import { withoutIdleParentheses } from './parentheses.ts';

export interface TextFile {
  path: string;
  text: string;
}

/** A file as what it says, whatever its comments and layout. */
export interface Code extends TextFile {
  language: string | undefined;
  lines: string[];
  /** Its words, by statement. The head of a block is one statement, and so is its closing brace. */
  statements: Word[][];
}

const OPERATOR = /^(\*\*|\+\+|--|&&|\|\||<<|>>|=>|->|([-+*/%&|^<>=!:]|<<|>>)=)$/;
const INDENTED = new Set(['Python', 'Vyper', 'YAML']);
const SCRIPTS = new Set(['JavaScript', 'JSX', 'TypeScript']);
/** Here the end of a line never ends a statement. */
const TERMINATED = new Set(['Solidity', 'Rust', 'Move', 'Cairo', 'Circom', 'C', 'C++', 'C#', 'Java', 'PHP']);
/** Here single quotes make another type than double ones. */
const WITH_CHARACTERS = new Set(['Rust', 'Cairo', 'C', 'C++', 'C#', 'Java', 'Go']);
const WITH_TUPLES = new Set(['Rust', 'Cairo', 'Python', 'Vyper']);
const PRECEDES_TUPLE = /^(return|in|yield|let|[^\w$)\]>!].*)$/;

/** Puts back the trailing commas that say something: an empty slot in Solidity, or a tuple of one. */
function withTupleCommas(words: Word[], language: string | undefined): Word[] {
  const lists: { isSingle: boolean }[] = [];
  return words.flatMap((word, at) => {
    const [{ text, comma }, list] = [word, lists.at(-1)];
    if (/^[([{]$/.test(text)) lists.push({ isSingle: PRECEDES_TUPLE.test(words[at - 1]?.text ?? '') });
    else if (/^[)\]}]$/.test(text)) lists.pop();
    else if (text === ',' && list) list.isSingle = false;
    const matters = language === 'Solidity' || (list?.isSingle && WITH_TUPLES.has(language ?? ''));
    return comma && text === ')' && matters ? [comma, word] : word;
  });
}

function spelled(text: string, language: string | undefined): Word[] {
  const words: Word[] = [];
  const isCharacter = ({ at }: Word) =>
    WITH_CHARACTERS.has(language ?? '') && /^\w?'/.test(text.slice(at, at + 2));
  for (const word of withTupleCommas(wordsOf(text, language), language)) {
    const last = words.at(-1);
    if (last && last.at + last.text.length === word.at && OPERATOR.test(last.text + word.text))
      last.text += word.text;
    else if (word.isString && isCharacter(word)) words.push({ ...word, text: `${word.text}'` });
    // Changing a string's quotes changes which of those inside it need a backslash.
    else if (word.isString) words.push({ ...word, text: requoted(word.text) });
    else words.push(word);
  }
  return language === 'Solidity' ? withoutIdleParentheses(words) : words;
}

const requoted = (text: string) =>
  text.replace(/^(\w+)'/, '$1"').replace(/\\(.)/g, (all, mark) => (`'"`.includes(mark) ? mark : all));

/** One statement for each logical line. Depth is meaning here, so each starts with its depth in its function. */
function byIndent(words: Word[], text: string): Word[][] {
  const statements: Word[][] = [];
  const blocks: { indent: number; depth: number }[] = [];
  let brackets = 0;
  words.forEach((word, at) => {
    const last = words[at - 1];
    const continues = brackets > 0 || last?.text === '\\' || (word.isString && last?.isString);
    if (!last || (word.line !== last.line && !continues)) {
      const indent = word.at - text.lastIndexOf('\n', word.at);
      while ((blocks.at(-1)?.indent ?? -1) >= indent) blocks.pop();
      const depth = /^(def|class|async|@)$/.test(word.text) ? 0 : (blocks.at(-1)?.depth ?? -1) + 1;
      blocks.push({ indent, depth });
      statements.push([{ ...word, text: '\t'.repeat(depth), isString: false }]);
    }
    if (/^[([{]$/.test(word.text)) brackets++;
    else if (/^[)\]}]$/.test(word.text)) brackets = Math.max(brackets - 1, 0);
    if (word.text !== '\\') statements.at(-1)?.push(word);
  });
  return statements;
}

function byPunctuation(words: Word[], language: string | undefined): Word[][] {
  const textAt = (index: number) => words[index]?.text ?? '';
  const statements: Word[][] = [[]];
  const open: ('block' | 'assembly' | 'brackets')[] = [];
  const cut = () => statements.at(-1)?.length && statements.push([]);

  function openedBy(at: number) {
    const isList = /^(import|using|\()$/.test(textAt(at - 1)) || textAt(at + 2) === ':';
    if (textAt(at) !== '{' || (language === 'Solidity' && isList)) return 'brackets';
    const isAssembly = open.at(-1) === 'assembly' || statements.at(-1)?.[0]?.text === 'assembly';
    return isAssembly ? 'assembly' : 'block';
  }

  function startsUnmarked(word: Word, at: number) {
    const follows = /[\w$")\]]$|\+\+|--/.test(textAt(at - 1)) && /^[a-z_$]/i.test(word.text);
    if (open.at(-1) === 'assembly') return follows && !/^(let|if|switch|function)$/.test(textAt(at - 1));
    const isNewLine = word.line !== words[at - 1]?.line;
    if (!isProgram(language)) return isNewLine;
    return follows && isNewLine && open.at(-1) !== 'brackets' && !TERMINATED.has(language ?? '');
  }

  words.forEach((word, at) => {
    const { text } = word;
    const inBlock = open.at(-1) !== 'brackets';
    const closesBlock = text === '}' && inBlock;
    const ends = text === ';' && inBlock;
    if (closesBlock || startsUnmarked(word, at)) cut();
    if (!(ends && SCRIPTS.has(language ?? ''))) statements.at(-1)?.push(word);
    if (/^[([{]$/.test(text)) open.push(openedBy(at));
    else if (/^[)\]}]$/.test(text)) open.pop();
    if (closesBlock || ends || (text === '{' && open.at(-1) !== 'brackets')) cut();
  });
  return statements.filter((statement) => statement.length > 0);
}

/** Reads any text, whether or not it compiles. */
export function codeOf({ path, text }: TextFile): Code {
  const language = languageOf(path);
  const words = spelled(text, language);
  const statements = INDENTED.has(language ?? '') ? byIndent(words, text) : byPunctuation(words, language);
  return { path, text, language, lines: splitLines(text), statements };
}

/** Equal for the same code. */
export const spellingOf = (words: readonly Word[]) => words.map(({ text }) => text).join(' ');
