import { parse } from '@solidity-parser/parser';
import type { SourceUnit } from 'solidity-ast';
import { blank, masked, type Span, withoutComments } from './directives.ts';
import { type Piece, piecesOf } from './pieces.ts';
import { inSolcShape, type Shaped, shaped } from './solc-shape.ts';

/** A name that no old-style constructor has. */
const WRAPPER = 'contract $$ {';

/** The parser's time grows steeply with the depth of brackets. Code that people write stays far below this. */
const MAX_DEPTH = 40;

/**
 * A head with its expressions blanked out: array lengths, and the arguments of modifiers and bases. They are
 * what the parser is slow at, and heads are read on the server.
 */
function withoutExpressions(head: string, isContract: boolean): string {
  let [result, done, depth, lists] = ['', 0, 0, Number(isContract)];
  let hidden: { depth: number; start: number } | undefined;
  for (const { 0: found, index } of masked(head).matchAll(
    /\b(?:returns|override|mapping|function)\s*\(|[()[\]]/g,
  )) {
    if (found !== ')' && found !== ']') {
      const holdsExpressions = found === '[' || (depth === 0 && lists++ > 0 && found === '(');
      if (holdsExpressions) hidden ??= { depth, start: index + 1 };
      depth++;
    } else if (--depth === hidden?.depth) {
      result += head.slice(done, hidden.start) + blank(head.slice(hidden.start, index));
      [done, hidden] = [index, undefined];
    }
  }
  return result + head.slice(done, hidden?.start);
}

/** The least that declares something of the same kind, for a head that doesn't parse. */
function bare(declaration: string): string {
  const [keyword] = /^(abstract\s+)?\w+\s+(?=[\w$])/.exec(declaration) ?? [];
  return keyword ? `${keyword}x${/^(function|modifier|event|error)\s/.test(keyword) ? '();' : '{}'}` : '';
}

/**
 * Solidity of any version, whether or not it compiles, as the AST that solc has before it binds names. A `src`
 * counts UTF-16 units. A declaration with a syntax error keeps what can be read of it, at least its name.
 *
 * Bodies and values take most of the time, so only the declarations that `isWanted` get theirs.
 */
export function parseSolidity(text: string, isWanted: (declaration: Span) => boolean = () => true) {
  // Outside ASCII, the parser's offsets would be code points.
  const code = withoutComments(text).replace(/[^\0-\x7f]/g, (unit) => (/\s/.test(unit) ? ' ' : '?'));
  let hasErrors = false;

  function attempt(written: string, piece: Piece, isFree: boolean, tolerant = false): Shaped | undefined {
    const isWrapped = !piece.members && !/^import\b/.test(written);
    try {
      const { children } = parse(isWrapped ? `${WRAPPER}${written}}` : written, {
        range: true,
        tolerant,
      });
      const [top] = children;
      const node = isWrapped && top?.type === 'ContractDefinition' ? top.subNodes[0] : top;
      return inSolcShape(node, {
        code,
        piece,
        isFree,
        shift: piece.start - (isWrapped ? WRAPPER.length : 0),
      });
    } catch {
      hasErrors = true;
      return undefined;
    }
  }

  function read(piece: Piece, isFree: boolean): Shaped[] {
    const { start, end, bodyAt, members, isClosed } = piece;
    const whole = code.slice(start, end);
    const isStray = !/^[\w$]/.test(whole);
    if (!isClosed || isStray) hasErrors = true;
    if (isStray || /^pragma\b/.test(whole)) return [];
    const isCode = bodyAt !== undefined && !/^(struct|enum)\b/.test(whole);
    const head = isCode
      ? code.slice(start, bodyAt) + (code[bodyAt] === '{' ? '{}' : ';')
      : whole + (isClosed ? '' : ';');
    const full = members ? head : whole;
    const isRead = (members || isClosed) && isWanted(piece);
    if (isRead && piece.depth > MAX_DEPTH) hasErrors = true;
    const isParsed = isRead && piece.depth <= MAX_DEPTH;
    let node = isParsed ? attempt(full, piece, isFree) : undefined;
    if (!node) {
      node = attempt(withoutExpressions(head, members !== undefined), piece, isFree);
      // The parser's own repairs make names up, so they are trusted only under a sound head.
      if (node && isParsed && isCode) node = attempt(full, piece, isFree, true) ?? node;
    }
    node ??= attempt(bare(whole), piece, isFree);
    if (node && members) node.nodes = members.flatMap((member) => read(member, false));
    return node ? [node] : [];
  }

  const nodes = piecesOf(text).flatMap((piece) => read(piece, true));
  const root = shaped('SourceUnit', { start: 0, end: text.length }, { nodes }) as unknown as SourceUnit;
  return { root, hasErrors };
}

/** A file's declarations without their bodies and values. */
export const parseHeads = (text: string) => parseSolidity(text, () => false).root;
