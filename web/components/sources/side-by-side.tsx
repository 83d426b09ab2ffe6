import { Box, Flex, Grid, Link, Span } from '@chakra-ui/react';
import { Lock } from 'lucide-react';
import type { ReactNode } from 'react';
import { Link as RouterLink } from 'react-router';
import { splitLines } from '#shared/domain/common/lines.ts';
import type { Owner } from '#shared/domain/projects/engagement.ts';
import type { FunctionLines } from '#shared/domain/similarity/similarity.ts';
import { baseName, fileId } from '#shared/domain/sources/location.ts';
import { useFileContent } from '#web/api/source.ts';
import { Loaded } from '#web/components/loaded.tsx';
import { paths } from '#web/components/navigation/paths.ts';
import { Highlighted } from '#web/ui/code/highlighted.tsx';
import { Panel } from '#web/ui/page.tsx';
import { EmptyState } from '#web/ui/states.tsx';

/** A function: in a `source` that `owner` holds, or with its `code` at hand. */
export interface Side extends FunctionLines {
  /** Whose it is. */
  label: string;
  path: string;
  source?: string;
  owner?: Owner;
  code?: string;
}

export const linkTo = (owner: Owner, { source = '', path, start, end }: Omit<Side, 'label'>) =>
  paths.location(owner, { file: fileId(source, path), start: { line: start }, end: { line: end } });

function dedented(lines: string[]): string[] {
  const indent = Math.min(...lines.filter((line) => line.trim()).map((line) => line.search(/\S/)));
  return lines.map((line) => line.slice(indent));
}

/** A line without what a copy is free to change: its comment, its spacing, its names and its strings. */
const shapeOf = (line: string) =>
  line
    .replace(/(["']).*?\1/g, '""')
    .replace(/\/\/.*/, '')
    .replace(/\b[a-z_]\w*/gi, 'x')
    .replace(/\s+/g, '');

function Excerpt({ side, lines, others }: { side: Side; lines: string[]; others?: string[] }) {
  // Against the other side as one text, so that breaking a line differently doesn't count.
  const other = others?.map(shapeOf).join('');
  return (
    <Grid
      tabIndex={0}
      templateColumns="auto 1fr"
      alignContent="start"
      flex="1"
      overflow="auto"
      py="2"
      fontFamily="mono"
      fontSize="xs"
      lineHeight="1.25rem"
    >
      <Box aria-hidden gridArea="1 / 1 / 2 / 3" color="fg.subtle" userSelect="none">
        {lines.map((line, index) => (
          <Box key={index} bg={other?.includes(shapeOf(line)) === false ? 'gold.subtle' : undefined}>
            <Box w="9" textAlign="end">
              {side.start + index}
            </Box>
          </Box>
        ))}
      </Box>
      <Box as="pre" gridArea="1 / 2" ps="12" pe="3" fontFamily="inherit" tabSize="4">
        <Highlighted code={dedented(lines).join('\n')} language={side.path.split('.').at(-1) ?? ''} />
      </Box>
    </Grid>
  );
}

function useLines(side: Side | undefined) {
  const { data, error, refetch } = useFileContent(
    side?.source ?? '',
    side?.path ?? '',
    Boolean(side?.source),
  );
  const fetched = side && data && splitLines(data.content).slice(side.start - 1, side.end);
  return { error, refetch, data: side?.code === undefined ? fetched : splitLines(side.code) };
}

function Pane({ side, children }: { side: Side; children: ReactNode }) {
  const place = `${baseName(side.path)}:${side.start}`;
  return (
    <Flex as="section" aria-label={`${side.name} in ${side.label}`} direction="column" minW="0" minH="0">
      <Flex gap="2" px="3" py="1.5" textStyle="xs" bg="bg.subtle" borderBottomWidth="1px">
        <Span flex="1" truncate fontWeight="medium">
          {side.label}
        </Span>
        <Span truncate color="fg.muted" title={side.path}>
          {side.owner ? (
            <Link asChild>
              <RouterLink to={linkTo(side.owner, side)}>{place}</RouterLink>
            </Link>
          ) : (
            place
          )}
        </Span>
      </Flex>
      {children}
    </Flex>
  );
}

/** Two functions next to each other, with the lines that only one has tinted. Without `theirs`, it says why. */
export function SideBySide({ ours, theirs, alone }: { ours: Side; theirs?: Side; alone?: boolean }) {
  const [left, right] = [useLines(ours), useLines(theirs)];
  return (
    <Panel
      display="grid"
      gridTemplateColumns={alone ? '1fr' : '1fr 1fr'}
      gridTemplateRows="minmax(0, 1fr)"
      minH="0"
      divideX="1px"
    >
      <Pane side={ours}>
        <Loaded query={left}>{(lines) => <Excerpt side={ours} lines={lines} others={right.data} />}</Loaded>
      </Pane>
      {theirs ? (
        <Pane side={theirs}>
          <Loaded query={right}>
            {(lines) => <Excerpt side={theirs} lines={lines} others={left.data} />}
          </Loaded>
        </Pane>
      ) : (
        !alone && (
          <EmptyState
            icon={Lock}
            py="6"
            title="Not shown"
            description="The matching code is in a project that you can't open."
          />
        )
      )}
    </Panel>
  );
}
