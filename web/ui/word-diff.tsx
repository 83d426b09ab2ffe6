import { chakra } from '@chakra-ui/react';
import { Fragment, useMemo, useState } from 'react';
import { Button } from './button.tsx';
import { piecesOf } from './word-pieces.ts';

const CONTEXT = 160;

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
