import { parse } from '@solidity-parser/parser';
import type { SourceUnit } from 'solidity-ast';
import { type Span, withoutComments } from './directives.ts';
import { type Piece, piecesOf } from './pieces.ts';
import { inSolcShape, type Shaped, shaped } from './solc-shape.ts';

/** A name that no old-style constructor has. */
const WRAPPER = 'contract $$ {';

/** The least that declares the same name, for a head that doesn't parse. */
function bare(declaration: string): string {
  const [named = '', keyword = ''] = /^(?:abstract\s+)?(\w+)\s+[\w$]+/.exec(declaration) ?? [];
  return named + (/^(function|modifier|event|error)$/.test(keyword) ? '();' : '{}');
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
    if (!isClosed) hasErrors = true;
    if (/^pragma\b/.test(whole)) return [];
    const head = code.slice(start, bodyAt ?? end) + (code[bodyAt ?? end] === '{' ? '{}' : ';');
    const isCode = bodyAt !== undefined && !/^(struct|enum)\b/.test(whole);
    const isRead = !members && isClosed && (!isCode || isWanted(piece));
    let node = isRead && attempt(whole, piece, isFree);
    if (!node) {
      node = attempt(head, piece, isFree);
      // The parser's own repairs make names up, so they are trusted only under a sound head.
      if (node && isRead && isCode) node = attempt(whole, piece, isFree, true) ?? node;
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
