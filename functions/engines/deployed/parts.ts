import { createHash } from 'node:crypto';
import { spelling } from '#functions/engines/similarity/tokens.ts';
import { outerIndexes, parseUnit, type Unit } from '#functions/engines/solidity/syntax/declarations.ts';
import { isString, type Token } from '#functions/engines/solidity/syntax/tokens.ts';
import { visitSpans } from '#functions/engines/sources/line-count.ts';
import { truncate } from '#shared/domain/common/format.ts';
import { baseName } from '#shared/domain/sources/location.ts';

/**
 * Something at the top of a file, which keeps its meaning when files are moved or flattened: a contract, a
 * free function, a constant, a type or a `using`. Every token outside imports and pragmas is in one.
 */
export interface Part {
  name: string;
  kind: string;
  path: string;
  line: number;
  /** With its NatSpec, and Unix line ends. */
  text: string;
  /** Equal for two parts that differ only in comments and formatting. */
  print: string;
  /** Its file's `pragma solidity` ranges. */
  versions: string[];
  /** Its file's other pragmas and its `using`s, which change what the same text means. */
  directives: string[];
}

const printOf = (words: string[]) => createHash('sha256').update(JSON.stringify(words)).digest('base64');

const OPERATORS = new Set('++ -- ** && || << >> >>> += -= *= /= %= |= &= ^= <<= >>= >>>= ->'.split(' '));

/**
 * Stricter than the words that find copies, since here equal must mean the same program: `a++ + b` is not
 * `a + ++b`, `(x, )` is not `(x)`, and a name imported `as` another stands for what was imported.
 */
function exactWords(tokens: Token[], aliases: ReadonlyMap<string, string>): string[] {
  const words: string[] = [];
  for (const [index, token] of tokens.entries()) {
    const before = tokens[index - 1];
    const joined = `${words.at(-1)}${token.text}`;
    if (before && before.at + before.text.length === token.at && OPERATORS.has(joined))
      words[words.length - 1] = joined;
    else {
      const imported = before?.text === '.' ? undefined : aliases.get(token.text);
      words.push(imported ?? spelling(token.text, isString(token), 'Solidity'));
    }
  }
  return words;
}

/** How much of the end of `gap`, which holds only comments and space, is NatSpec for what follows. */
function natSpecLength(gap: string): number {
  if (gap.trimEnd().endsWith('*/')) {
    const start = gap.lastIndexOf('/*');
    return gap.startsWith('/**', start) ? gap.length - start : 0;
  }
  const lines = gap.split('\n');
  const above = lines.slice(0, -1).findLastIndex((line) => !line.trimStart().startsWith('///'));
  const notes = lines.slice(above + 1);
  return notes.length > 1 ? notes.join('\n').trimStart().length : 0;
}

interface Stretch {
  first: number;
  last: number;
  name?: string;
  kind: string;
}

/** The file's declarations, and whatever stands between them as statements. */
function stretchesOf({ tokens, declarations }: Unit): Stretch[] {
  const stretches: Stretch[] = [];
  let next = 0;
  function statementsUpTo(end: number) {
    for (const at of outerIndexes(tokens, next, end)) {
      if (tokens[at]?.text !== ';') continue;
      stretches.push({ first: next, last: at, kind: 'statement' });
      next = at + 1;
    }
    if (next <= end) stretches.push({ first: next, last: end, kind: 'statement' });
  }
  for (const { first, last, name, kind } of declarations) {
    statementsUpTo(first - 1);
    stretches.push({ first, last, name, kind: kind === 'variable' ? 'constant' : kind });
    next = last + 1;
  }
  statementsUpTo(tokens.length - 1);
  return stretches;
}

function solidityParts(path: string, text: string): Part[] {
  const unit = parseUnit(path, text);
  const aliases = new Map(unit.imports.flatMap(({ names = [] }) => [...names]));
  const file = { path, versions: [] as string[], directives: [] as string[] };
  const endOf = (token?: Token) => (token ? token.at + token.text.length : 0);

  return stretchesOf(unit).flatMap(({ first, last, name, kind }): Part[] => {
    const tokens = unit.tokens.slice(first, last + 1);
    const words = exactWords(tokens, aliases);
    const { at = 0, line = 1 } = tokens[0] ?? {};
    const end = endOf(tokens.at(-1));
    const statement = name ? '' : words.join(' ').replace(/ ;$/, '');

    if (statement.startsWith('import ')) return [];
    if (statement.startsWith('pragma solidity ')) {
      file.versions.push(text.slice(endOf(tokens[1]), tokens.at(-1)?.at).trim());
      return [];
    }
    if (/^(pragma|using) /.test(statement)) file.directives.push(statement);
    // Flattening spreads these to every contract in the file. Going back to the old coder is a change of its own.
    if (statement.startsWith('pragma ') && !statement.endsWith(' v1')) return [];

    const start = at - natSpecLength(text.slice(endOf(unit.tokens[first - 1]), at));
    return [
      {
        ...file,
        name: name ?? truncate(statement, 80),
        kind,
        line: line - text.slice(start, at).split('\n').length + 1,
        text: text.slice(start, end),
        print: printOf(words),
      },
    ];
  });
}

const VYPER_PRAGMA = /^#\s*(@version|pragma)\b/;

/** A Vyper file is one contract. Its indentation is code, so only `#` comments and blank lines are let go. */
function vyperPart(path: string, text: string): Part {
  let [code, position] = ['', 0];
  visitSpans(text, 'Vyper', (start, end) => {
    const span = text.slice(start, end);
    const isRemark = span.startsWith('#') && !VYPER_PRAGMA.test(span);
    code += text.slice(position, start) + (isRemark ? '' : JSON.stringify(span));
    position = end;
  });
  const lines = (code + text.slice(position)).split('\n').map((line) => line.trimEnd());
  const print = printOf(lines.filter(Boolean));
  const name = baseName(path).replace(/\.\w+$/, '');
  return { name, kind: 'contract', path, line: 1, text: text.trimEnd(), print, versions: [], directives: [] };
}

/** A compiler takes a file of any name, so all that is not Vyper is read as Solidity. */
export function partsOf(path: string, content: string): Part[] {
  const text = content.replace(/^\ufeff/, '').replace(/\r\n?/g, '\n');
  return /\.vyi?$/.test(path) ? [vyperPart(path, text)] : solidityParts(path, text);
}
