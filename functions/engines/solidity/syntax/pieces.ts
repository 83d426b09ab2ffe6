import { masked, type Span } from './directives.ts';

/** A directive or a declaration, or what is left of one. Every token of a file is in one at the top. */
export interface Piece extends Span {
  /** Where its body or its value starts. */
  bodyAt?: number;
  /** How deeply its brackets nest. */
  depth: number;
  /** Only a contract, an interface or a library has them. */
  members?: Piece[];
  /** It has its own last `;` or `}`, and was not cut off by what follows. */
  isClosed?: boolean;
}

const TOKEN = /"#*|[\w$]+|\+\+|--|\*\*|&&|\|\||[-=]>|(?:<<|>>>?|[-+*/%|&^=!<>:])=?|\S/g;

/** A text's words, strings and operators, without its comments. */
export const tokensOf = (text: string) =>
  Array.from(masked(text).matchAll(TOKEN), ({ 0: { length }, index: at }) => ({
    text: text.slice(at, at + length),
    at,
  }));

const CONTRACTS = new Set(['abstract', 'contract', 'interface', 'library']);
const CALLABLES = new Set(['function', 'modifier']);
const OTHERS = new Set(['event', 'struct', 'enum', 'using']);
const OPENERS = new Map([
  [')', '('],
  [']', '['],
]);

/**
 * Cuts a file at its brackets and semicolons. No parser finds its feet again after a missing brace, so it is
 * given one piece at a time, and the next declaration ends a piece that was left open.
 */
export function piecesOf(text: string): Piece[] {
  const tokens = tokensOf(text);
  const pieces: Piece[] = [];
  let contract: Piece | undefined;
  /** The piece being read, with its first word and its open brackets. */
  let current: { piece: Piece; word: string; open: string[]; assemblyAt?: number } | undefined;

  for (const [index, { text: word, at }] of tokens.entries()) {
    const end = at + word.length;
    const next = tokens[index + 1]?.text ?? '';
    const namesNext = /^[a-z_$]/i.test(next);
    const startsContract =
      word === 'abstract'
        ? next === 'contract'
        : CONTRACTS.has(word) && tokens[index - 1]?.text !== 'abstract';
    if (namesNext && startsContract) [contract, current] = [undefined, undefined];
    // Yul declares functions inside others.
    else if (namesNext && CALLABLES.has(word) && current?.assemblyAt === undefined) current = undefined;
    else if ((word === 'import' || (namesNext && OTHERS.has(word))) && !current?.open.length)
      current = undefined;

    if (contract) contract.end = end;
    if (contract && word === '}' && !current?.open.includes('{')) {
      contract.isClosed = true;
      [contract, current] = [undefined, undefined];
      continue;
    }
    if (!current) {
      current = { piece: { start: at, end, depth: 0 }, word, open: [] };
      (contract?.members ?? pieces).push(current.piece);
    }
    const { piece, open } = current;
    const listsNames = current.word === 'import' || current.word === 'using';
    piece.end = end;
    piece.depth = Math.max(piece.depth, open.length);
    if (open.length === 0 && (word === '{' || word === '=') && !listsNames) piece.bodyAt ??= at;

    if (word === '{' && open.length === 0 && !contract && CONTRACTS.has(current.word)) {
      piece.members = [];
      [contract, current] = [piece, undefined];
    } else if (word === '(' || word === '[' || word === '{') open.push(word);
    else if (word === 'assembly') current.assemblyAt ??= open.length;
    else if (open.length > 0 && open.at(-1) === OPENERS.get(word)) open.pop();
    else if (word === '}') {
      open.length = Math.max(open.lastIndexOf('{'), 0);
      if (open.length <= (current.assemblyAt ?? 0)) current.assemblyAt = undefined;
    }
    if (current && open.length === 0 && (word === ';' || (word === '}' && !listsNames))) {
      piece.isClosed = true;
      current = undefined;
    }
  }
  return pieces;
}
