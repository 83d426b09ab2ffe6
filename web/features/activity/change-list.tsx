import { Box, chakra, Grid, Span } from '@chakra-ui/react';
import { useState } from 'react';
import { type Change, type Split, splitAtEdit } from '#shared/domain/activity/changes.ts';
import { Button } from '#web/ui/button.tsx';

const ROWS_SHOWN = 8;
const SHORT = 60;
const CONTEXT = 70;
const EDIT_SHOWN = 280;

const isShort = (text: string) => text.length <= SHORT && !text.includes('\n');

const None = () => <Span color="fg.subtle">None</Span>;

const Arrow = () => (
  <Span color="fg.subtle" px="1">
    {' → '}
  </Span>
);

const start = (text: string, length: number) =>
  text.length > length ? `${text.slice(0, length).replace(/ \S{1,20}$/, '')}…` : text;
const end = (text: string, length: number) =>
  text.length > length ? `…${text.slice(-length).replace(/^\S{1,20} /, '')}` : text;

const abridged = ([before, changed, after]: Split): Split => [
  end(before, CONTEXT),
  start(changed, EDIT_SHOWN),
  changed.length > EDIT_SHOWN ? '' : start(after, CONTEXT),
];

const marks = { del: 'red.muted', ins: 'green.muted' };

function Side({ parts: [before, changed, after], mark }: { parts: Split; mark?: 'del' | 'ins' }) {
  if (!(before + changed + after)) return <None />;
  return (
    <Box whiteSpace="pre-wrap" color="fg.muted">
      {before}
      <Span as={mark} bg={mark && marks[mark]} color="fg" textDecoration="none">
        {changed}
      </Span>
      {after}
    </Box>
  );
}

const More = chakra(
  Button,
  { base: { h: '5', px: '0', color: 'accent.fg', justifySelf: 'start' } },
  {
    defaultProps: { variant: 'plain', size: 'xs' },
  },
);

function LongChange({ prev, next }: Change) {
  const [whole, setWhole] = useState(false);
  const sides = splitAtEdit(prev, next);
  const [old, current] = whole ? sides : [abridged(sides[0]), abridged(sides[1])];
  return (
    <>
      <Grid templateColumns={`fit-content(${next ? 48 : 85}%) auto minmax(0, 1fr)`} columnGap="1">
        <Side parts={old} mark={next ? 'del' : undefined} />
        <Arrow />
        <Side parts={current} mark={prev ? 'ins' : undefined} />
      </Grid>
      {(whole || old.join('') !== prev || current.join('') !== next) && (
        <More onClick={() => setWhole(!whole)}>{whole ? 'Show less' : 'Show whole text'}</More>
      )}
    </>
  );
}

/** Old → new for each field. Of a long text it shows the edit in its context, and the rest on demand. */
export function ChangeList({ changes }: { changes: Change[] }) {
  const [all, setAll] = useState(false);
  const shown = all ? changes : changes.slice(0, ROWS_SHOWN);
  return (
    <Grid
      as="ul"
      templateColumns="fit-content(45%) minmax(0, 1fr)"
      gap="1"
      columnGap="4"
      px="3"
      py="2"
      borderRadius="l2"
      bg="bg.subtle"
      overflowWrap="anywhere"
    >
      {shown.map((change) => (
        <Grid as="li" key={change.label} gridColumn="1 / -1" templateColumns="subgrid">
          <Span color="fg.muted" minW="28">
            {change.label}{' '}
          </Span>
          <div>
            {isShort(change.prev) && isShort(change.next) ? (
              <>
                <Span color="fg.muted">{change.prev || <None />}</Span>
                <Arrow />
                <Span fontWeight="medium">{change.next || <None />}</Span>
              </>
            ) : (
              <LongChange {...change} />
            )}
          </div>
        </Grid>
      ))}
      {shown.length < changes.length && (
        <li>
          <More onClick={() => setAll(true)}>Show all {changes.length} changes</More>
        </li>
      )}
    </Grid>
  );
}
