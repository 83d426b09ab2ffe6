import { diffArrays } from 'diff';

const BUDGET_MS = 200;

interface Piece {
  same: string;
  removed: string;
  added: string;
}

/** A word or a sign takes the space before it along. On their own, spaces would match in place of the words. */
const tokensOf = (text: string) =>
  text.match(/ ?(?:[\p{sc=Latin}\p{sc=Cyrillic}\p{sc=Greek}\p{sc=Hangul}\p{M}\p{N}_]+|.)/gsu) ?? [];
const bare = (token: string) => (token.length > 1 && token[0] === ' ' ? token.slice(1) : token);

/** Runs of what stayed, each followed by what changed. */
export function piecesOf(before: string, after: string): Piece[] {
  const [was, now] = [tokensOf(before), tokensOf(after)];
  const changes = diffArrays(was.map(bare), now.map(bare), { timeout: BUDGET_MS });
  if (!changes) return [{ same: '', removed: before, added: after }];
  let piece = { same: '', removed: '', added: '' };
  const pieces = [piece];
  const [left, right] = [was.values(), now.values()];
  for (const { value, added, removed } of changes) {
    for (const word of value) {
      const [old = '', fresh = ''] = [added ? '' : left.next().value, removed ? '' : right.next().value];
      const shared = old === fresh ? old : added || removed ? '' : word;
      piece.removed += old.slice(0, old.length - shared.length);
      piece.added += fresh.slice(0, fresh.length - shared.length);
      if (shared && (piece.removed || piece.added)) {
        piece = { same: '', removed: '', added: '' };
        pieces.push(piece);
      }
      piece.same += shared;
    }
  }
  return pieces.map(({ same, removed, added }) =>
    removed[0] === ' ' && added[0] === ' '
      ? { same: `${same} `, removed: removed.slice(1), added: added.slice(1) }
      : { same, removed, added },
  );
}
