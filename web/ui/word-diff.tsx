import { chakra } from '@chakra-ui/react';
import { diffWordsWithSpace } from 'diff';
import { Fragment, useMemo, useState } from 'react';
import { Button } from './button.tsx';

const CONTEXT = 160;
const BUDGET_MS = 200;

const Marked = chakra('div', {
  base: {
    whiteSpace: 'pre-wrap',
    overflowWrap: 'anywhere',
    lineHeight: '1.6',
    '& del': {
      bg: 'red.muted',
      textDecoration: 'line-through',
      textDecorationColor: 'red.fg',
      borderRadius: '2px',
    },
    '& ins': { bg: 'green.muted', textDecoration: 'none', borderRadius: '2px' },
    '& del + ins': { ms: '1' },
  },
});

interface Piece {
  same: string;
  removed: string;
  added: string;
}

/** Runs of what stayed, each followed by what changed. Changes with only a space between them read as one. */
function piecesOf(before: string, after: string): Piece[] {
  const changes = diffWordsWithSpace(before, after, { timeout: BUDGET_MS });
  if (!changes) return [{ same: '', removed: before, added: after }];
  let piece = { same: '', removed: '', added: '' };
  const pieces = [piece];
  for (const [index, { value, added, removed }] of changes.entries()) {
    const joins = value === ' ' && index > 0 && index < changes.length - 1;
    if (added || removed || joins) {
      if (!added) piece.removed += value;
      if (!removed) piece.added += value;
    } else {
      piece = { same: value, removed: '', added: '' };
      pieces.push(piece);
    }
  }
  return pieces;
}

function Unchanged({ text }: { text: string }) {
  const [whole, setWhole] = useState(false);
  if (whole || text.length < 3 * CONTEXT) return text;
  return (
    <>
      {text.slice(0, CONTEXT).replace(/\S{1,20}$/, '')}
      <Button
        size="2xs"
        variant="subtle"
        h="4"
        aria-label="Show the unchanged text"
        onClick={() => setWhole(true)}
      >
        ···
      </Button>
      {text.slice(-CONTEXT).replace(/^\S{1,20}/, '')}
    </>
  );
}

/** One text with the words that it lost struck out and those that it gained marked. */
export function WordDiff({ before, after }: { before: string; after: string }) {
  const pieces = useMemo(() => piecesOf(before, after), [before, after]);
  return (
    <Marked>
      {pieces.map(({ same, removed, added }, index) => (
        <Fragment key={index}>
          <Unchanged text={same} />
          {removed && <del>{removed}</del>}
          {added && <ins>{added}</ins>}
        </Fragment>
      ))}
    </Marked>
  );
}
