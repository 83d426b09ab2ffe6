import { Box, Center, chakra, SimpleGrid, Stack, Text } from '@chakra-ui/react';
import { Download, Table2 } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { type CsvCell, toCsv } from '#shared/domain/common/csv.ts';
import { formatNumber } from '#shared/domain/common/numbers.ts';
import { IconButton } from '#web/ui/button.tsx';
import { Panel, Section } from '#web/ui/page.tsx';
import { saveFile } from '#web/ui/save-file.ts';
import { shown } from './format.ts';
import { usePeriod } from './period.tsx';

const Table = chakra('table', {
  base: {
    w: 'full',
    fontVariantNumeric: 'tabular-nums',
    '& :is(th, td)': {
      px: '2',
      h: '8',
      textAlign: 'end',
      _first: { ps: '0', textAlign: 'start' },
      _last: { pe: '0' },
    },
    '& th': { color: 'fg.muted', textStyle: 'xs', fontWeight: 'medium' },
    '& td': { borderTopWidth: '1px', borderColor: 'border.muted' },
  },
});

interface FigureProps {
  title: string;
  /** What is counted. */
  note: string;
  /** With `rows`, the same figures as a table and a CSV file. */
  headers: string[];
  rows: CsvCell[][];
  /** How the table shows a number. */
  format?: (value: number) => string;
  /** Said instead of the chart, when there is nothing to draw. */
  empty: string | false;
  children: ReactNode;
}

function Figures({
  title,
  headers,
  rows,
  format = formatNumber,
}: Pick<FigureProps, 'title' | 'headers' | 'rows' | 'format'>) {
  return (
    <Box overflowX="auto" tabIndex={0}>
      <Table aria-label={title}>
        <thead>
          <tr>
            {headers.map((header) => (
              <th key={header}>{header}</th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map((row, place) => (
            <tr key={place}>
              {headers.map((header, column) => {
                const cell = row[column];
                return (
                  <td key={header}>{typeof cell === 'number' ? format(cell) : (cell ?? shown(null))}</td>
                );
              })}
            </tr>
          ))}
        </tbody>
      </Table>
    </Box>
  );
}

/** One statistic: its chart, or on request its table, and its export. */
export function Figure({ title, note, headers, rows, format, empty, children }: FigureProps) {
  const [asTable, setAsTable] = useState(false);
  const { from, to, unit } = usePeriod();
  function download() {
    const name = [title, unit, from, to].filter(Boolean).join(' ').toLowerCase();
    saveFile(
      `${name.replace(/[^\p{L}\d]+/gu, '-')}.csv`,
      new Blob([toCsv([headers, ...rows])], { type: 'text/csv' }),
    );
  }
  const quiet = { size: '2xs', variant: 'ghost', color: 'fg.muted', disabled: Boolean(empty) } as const;
  const actions = (
    <>
      <IconButton
        {...quiet}
        aria-label="Show as a table"
        title="Show as a table"
        aria-pressed={asTable}
        _pressed={{ bg: 'bg.emphasized', color: 'fg' }}
        onClick={() => setAsTable(!asTable)}
      >
        <Table2 />
      </IconButton>
      <IconButton {...quiet} aria-label="Export as CSV" title="Export as CSV" onClick={download}>
        <Download />
      </IconButton>
    </>
  );
  return (
    <Section title={title} actions={actions} gap="0" p="4" pt="3" borderWidth="1px" borderRadius="l3">
      <Text mb="4" textStyle="xs" color="fg.muted">
        {note}
      </Text>
      {empty ? (
        <Center flex="1" minH="32" color="fg.muted">
          {empty}
        </Center>
      ) : asTable ? (
        <Figures title={title} headers={headers} rows={rows} format={format} />
      ) : (
        children
      )}
    </Section>
  );
}

export const Pair = ({ children }: { children: ReactNode }) => (
  <SimpleGrid
    columns={{ base: 1, lg: 2 }}
    gap="4"
    css={{ '& > :last-child:nth-child(odd)': { gridColumn: '1 / -1' } }}
  >
    {children}
  </SimpleGrid>
);

/** The period's main figures, in large type. */
export function Headlines({ figures }: { figures: { label: string; value: string; detail?: string }[] }) {
  return (
    <Panel
      as="dl"
      display="grid"
      gridTemplateColumns="repeat(auto-fit, minmax(10rem, 1fr))"
      flexShrink="0"
      divideX="1px"
    >
      {figures.map(({ label, value, detail }) => (
        <Stack key={label} gap="0.5" px="4" py="3">
          <Text as="dt" textStyle="xs" color="fg.muted">
            {label}
          </Text>
          <dd>
            <Text
              textStyle="xl"
              fontWeight="semibold"
              fontVariantNumeric="tabular-nums"
              overflowWrap="anywhere"
            >
              {value}
            </Text>
            <Text textStyle="xs" color="fg.muted">
              {detail}
            </Text>
          </dd>
        </Stack>
      ))}
    </Panel>
  );
}
