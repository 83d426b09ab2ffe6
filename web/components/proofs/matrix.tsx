import { Box, chakra, Flex, Span, Text } from '@chakra-ui/react';
import { Info } from 'lucide-react';
import { type KeyboardEvent, type ReactNode, useMemo } from 'react';
import type { Owner } from '#shared/domain/projects/engagement.ts';
import { type ModelCheckerResult, tally, verdicts } from '#shared/domain/proofs/proof.ts';
import { matrixOf } from '#shared/domain/proofs/proof-matrix.ts';
import { Button } from '#web/ui/button.tsx';
import { useUrlState } from '#web/ui/url-state.ts';
import { ResultDetail } from './result-detail.tsx';
import { lookOf, VerdictTag } from './verdict.tsx';

const Table = chakra('table', {
  base: {
    minW: 'full',
    borderCollapse: 'separate',
    borderSpacing: '0',
    '& :is(th, td)': {
      px: '2',
      py: '1',
      borderBottomWidth: '1px',
      borderColor: 'border.muted',
      fontWeight: 'normal',
    },
    '& td': { textAlign: 'center' },
    '& thead th': {
      position: 'sticky',
      top: '0',
      zIndex: '1',
      bg: 'bg',
      borderColor: 'border',
      textStyle: 'xs',
      py: '2',
    },
    '& th:first-of-type': {
      position: 'sticky',
      left: '0',
      ps: '5',
      bg: 'bg',
      textAlign: 'start',
      minW: '15rem',
      w: 'full',
      // It takes the room that is left: a long name must not widen it until it covers the verdicts.
      '& p': { contain: 'inline-size' },
    },
    '& thead th:first-of-type': { zIndex: '2', color: 'fg.muted' },
  },
});

const Cell = chakra('button', {
  base: {
    display: 'inline-flex',
    alignItems: 'center',
    justifyContent: 'center',
    gap: '0.5',
    w: '10',
    h: '6',
    verticalAlign: 'middle',
    borderRadius: 'l1',
    cursor: 'pointer',
    bg: 'colorPalette.subtle',
    color: 'colorPalette.fg',
    focusVisibleRing: 'outside',
    scrollMarginBlock: '5rem',
    '&[aria-current=true]': { boxShadow: '0 0 0 2px currentColor' },
  },
});

const MOVES: Record<string, [rows: number, columns: number]> = {
  ArrowUp: [-1, 0],
  ArrowDown: [1, 0],
  ArrowLeft: [0, -1],
  ArrowRight: [0, 1],
};

/** The arrows go to the next cell that has a verdict. */
function move(event: KeyboardEvent<HTMLElement>) {
  const [down, across] = MOVES[event.key] ?? [];
  const cell = event.currentTarget.closest('td');
  const table = cell?.closest('table');
  if (down === undefined || across === undefined || !cell || !table) return;
  event.preventDefault();
  let [row, column] = [cell.closest('tr')?.rowIndex ?? 0, cell.cellIndex];
  for (let next: HTMLElement | undefined = cell; next; ) {
    row += down;
    column += across;
    next = table.rows[row]?.cells[column];
    const button = next?.tagName === 'TD' && next.querySelector('button');
    if (!button) continue;
    button.focus();
    button.click();
    return;
  }
}

const reveal = (cell: HTMLElement | null) => cell?.scrollIntoView({ block: 'nearest', inline: 'nearest' });

const isOpen = (result?: ModelCheckerResult) =>
  result !== undefined &&
  (result.verdict === 'invalid' || result.verdict === 'inconclusive' || Boolean(result.note));

interface Props<Result> {
  results: readonly Result[];
  owner: Owner;
  /** Goes at the end of the toolbar. */
  action?: ReactNode;
  /** Goes under a contract's name. */
  columnAction?(label: string, results: Result[]): ReactNode;
  /** Goes under the chosen result. */
  resultAction?(result: Result): ReactNode;
}

/** Contracts by properties, beside the chosen verdict. The choice is kept in the URL. */
export function ProofMatrix<Result extends ModelCheckerResult>({
  results,
  owner,
  action,
  columnAction,
  resultAction,
}: Props<Result>) {
  const [params, setParams] = useUrlState();
  const { columns, rows } = useMemo(() => matrixOf(results), [results]);
  const openRows = rows.filter(({ cells }) => cells.some(isOpen));
  const isNarrowed = params.get('show') === 'open' && openRows.length > 0;
  const shown = isNarrowed ? openRows : rows;
  const idOf = (result: Result, column: number) =>
    `${columns[column]?.label}:${result.function}:${result.property}`;
  const cells = shown.flatMap((row) =>
    row.cells.flatMap((result, column) => (result ? { result, id: idOf(result, column) } : [])),
  );
  const chosen =
    cells.find(({ id }) => id === params.get('result')) ??
    cells.find(({ result }) => result.violation === 'breach') ??
    cells.find(({ result }) => result.verdict === 'invalid') ??
    cells[0];

  return (
    <Flex direction="column" flex="1" minH="0" minW="0">
      <Flex align="center" gap="1" ps="3" pe="5" py="1.5" borderBottomWidth="1px" wrap="wrap">
        {[false, true].map((narrow) => (
          <Button
            key={String(narrow)}
            size="xs"
            variant={narrow === isNarrowed ? 'subtle' : 'ghost'}
            aria-pressed={narrow === isNarrowed}
            disabled={narrow && openRows.length === 0}
            onClick={() => setParams({ show: narrow ? 'open' : undefined })}
          >
            {narrow ? 'Needs attention' : 'All properties'}
          </Button>
        ))}
        <Span flex="1" />
        {tally(results).map((each) => (
          <VerdictTag key={each.verdict} {...each} />
        ))}
        {action}
      </Flex>
      <Flex flex="1" minH="0">
        <Box flex="1" minW="0" overflow="auto">
          <Table aria-label="Properties by contract">
            <thead>
              <tr>
                <th scope="col">Property</th>
                {columns.map(({ label, results: own }) => (
                  <th key={label} scope="col">
                    <Text truncate maxW="9rem" mx="auto" fontWeight="medium" title={label}>
                      {label}
                    </Text>
                    {columnAction?.(label, own)}
                  </th>
                ))}
              </tr>
            </thead>
            <tbody>
              {shown.map(({ key, first, cells: own }) => (
                <tr key={key}>
                  <th scope="row" title={first.statement}>
                    <Text fontFamily="mono" textStyle="xs" lineClamp="2" overflowWrap="anywhere">
                      {!first.property.startsWith(first.function) && (
                        <Span color="fg.muted">{first.function}: </Span>
                      )}
                      {first.property}
                      <Span hideBelow="2xl" ms="3" fontFamily="body" color="fg.muted">
                        {first.statement}
                      </Span>
                    </Text>
                  </th>
                  {own.map((result, column) => {
                    if (!result) return <td key={column} />;
                    const { color, icon: Icon } = lookOf(result);
                    const label = `${result.property} of ${columns[column]?.label}: ${verdicts[result.verdict].label}`;
                    return (
                      <td key={column}>
                        <Cell
                          type="button"
                          colorPalette={color}
                          aria-label={label}
                          title={label}
                          aria-current={result === chosen?.result}
                          tabIndex={result === chosen?.result ? 0 : -1}
                          onClick={() => setParams({ result: idOf(result, column) })}
                          onKeyDown={move}
                          ref={result === chosen?.result ? reveal : undefined}
                        >
                          <Icon size={14} />
                          {result.note && <Info size={12} />}
                        </Cell>
                      </td>
                    );
                  })}
                </tr>
              ))}
            </tbody>
          </Table>
        </Box>
        {chosen && (
          <ResultDetail key={chosen.id} result={chosen.result} owner={owner}>
            {resultAction?.(chosen.result)}
          </ResultDetail>
        )}
      </Flex>
    </Flex>
  );
}
