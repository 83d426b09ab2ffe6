import { createHash } from 'node:crypto';
import { spelling } from '#functions/engines/similarity/tokens.ts';
import { is } from '#functions/engines/solidity/syntax/nodes.ts';
import { outlineOf } from '#functions/engines/solidity/syntax/outline.ts';
import { parseHeads } from '#functions/engines/solidity/syntax/parse.ts';
import { piecesOf, tokensOf } from '#functions/engines/solidity/syntax/pieces.ts';
import { visitSpans } from '#functions/engines/sources/line-count.ts';
import { decodeText } from '#functions/engines/sources/text.ts';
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

/**
 * Stricter than the words that find copies, since here equal must mean the same program: `a++ + b` is not
 * `a + ++b`, `(x, )` is not `(x)`, and a name imported `as` another stands for what was imported.
 */
const exactWords = (code: string, aliases: ReadonlyMap<string, string>) =>
  tokensOf(code).map(({ text }, index, tokens) => {
    const imported = tokens[index - 1]?.text === '.' ? undefined : aliases.get(text);
    return imported ?? spelling(text, /^["']/.test(text), 'Solidity');
  });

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

function solidityParts(path: string, text: string): Part[] {
  const root = parseHeads(text);
  const imported = root.nodes.filter(is('ImportDirective')).flatMap(({ symbolAliases }) => symbolAliases);
  const aliases = new Map(imported.map(({ foreign: { name }, local }) => [local ?? name, name]));
  const declared = new Map(outlineOf(text, root).map((symbol) => [symbol.start, symbol]));
  const file = { path, versions: [] as string[], directives: [] as string[] };
  let [line, counted] = [1, 0];

  return piecesOf(text).flatMap(({ start: at, end }, index, pieces): Part[] => {
    const { name, kind = 'statement' } = declared.get(at) ?? {};
    const words = exactWords(text.slice(at, end), aliases);
    const statement = name ? '' : words.join(' ').replace(/ ;$/, '');

    if (statement.startsWith('import ')) return [];
    if (statement.startsWith('pragma solidity ')) {
      file.versions.push(text.slice(text.indexOf('solidity', at) + 'solidity'.length, end - 1).trim());
      return [];
    }
    if (/^(pragma|using) /.test(statement)) file.directives.push(statement);
    // Flattening spreads these to every contract in the file. Going back to the old coder is a change of its own.
    if (statement.startsWith('pragma ') && !statement.endsWith(' v1')) return [];

    const start = at - natSpecLength(text.slice(pieces[index - 1]?.end ?? 0, at));
    line += text.slice(counted, start).split('\n').length - 1;
    counted = start;
    return [
      {
        ...file,
        name: name ?? truncate(statement, 80),
        kind: kind === 'variable' ? 'constant' : kind,
        line,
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
  const text = decodeText(Buffer.from(content)).replace(/\r\n?/g, '\n');
  return /\.vyi?$/.test(path) ? [vyperPart(path, text)] : solidityParts(path, text);
}
