import { Box, chakra, Grid, Heading, Span, Stack } from '@chakra-ui/react';
import { Fragment, type ReactNode } from 'react';
import { Markdown } from '#web/components/editing/markdown.tsx';

// These are functions rather than components, so that a section can tell when all its parts are empty.

export const Mono = chakra('span', {
  base: { fontFamily: 'mono', textStyle: 'xs', overflowWrap: 'anywhere' },
});

/** `field` names the editor's field that a text comes from, so that the preview can follow the caret. */
export const prose = (text: string, field?: string) =>
  text.trim() !== '' && (
    <div data-field={field}>
      <Markdown>{text}</Markdown>
    </div>
  );

/** The parts that have content, one below another. */
export const stacked = (...parts: ReactNode[]) =>
  parts.some(Boolean) && (
    <Stack gap="4">
      {parts.map((part, index) => (
        <Fragment key={index}>{part}</Fragment>
      ))}
    </Stack>
  );

export const titled = (title: string, body: ReactNode) =>
  body && (
    <Stack gap="1">
      <Heading as="h4" size="sm">
        {title}
      </Heading>
      {body}
    </Stack>
  );

export function facts(values: Record<string, ReactNode>) {
  const given = Object.entries(values).filter(([, value]) => value);
  return (
    given.length > 0 && (
      <Grid
        as="dl"
        templateColumns="7.5rem minmax(0, 1fr)"
        gap="1"
        columnGap="3"
        alignItems="baseline"
        overflowWrap="anywhere"
      >
        {given.map(([label, value]) => (
          <Fragment key={label}>
            <Span as="dt" color="fg.muted">
              {label}
            </Span>
            <dd>{value}</dd>
          </Fragment>
        ))}
      </Grid>
    )
  );
}

const Table = chakra('table', {
  base: {
    w: 'full',
    '& :is(th, td)': {
      py: '1.5',
      pe: '3',
      textAlign: 'start',
      verticalAlign: 'baseline',
      borderBottomWidth: '1px',
    },
    '& :is(th, td):last-child': { pe: '0' },
    '& th': { textStyle: 'xs', fontWeight: 'medium', color: 'fg.muted', whiteSpace: 'nowrap' },
    '& td': { borderColor: 'border.muted' },
  },
});

export const table = (columns: string[], rows: ReactNode[][] = []) =>
  rows.length > 0 && (
    <Box overflowX="auto">
      <Table>
        <thead>
          <tr>
            {columns.map((column) => (
              <th key={column}>{column}</th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map((cells, index) => (
            <tr key={index}>
              {columns.map((column, at) => (
                <td key={column}>{cells[at]}</td>
              ))}
            </tr>
          ))}
        </tbody>
      </Table>
    </Box>
  );

/** A cell for a hash, a path or an address. */
export const mono = (text: string) => text && <Mono>{text}</Mono>;
