import { Box, chakra, Flex, Span, Stack, Text } from '@chakra-ui/react';
import { Download } from 'lucide-react';
import { type KeyboardEvent, type ReactNode, useMemo } from 'react';
import type { Owner } from '#shared/domain/projects/engagement.ts';
import {
  type AutotestRequest,
  type FunctionCalls,
  outcomeLabels,
  outcomeText,
  propertyKinds,
  statementRuns,
  worstFirst,
} from '#shared/domain/proofs/autotest.ts';
import { Button } from '#web/ui/button.tsx';
import { saveFile } from '#web/ui/save-file.ts';
import { Tag } from '#web/ui/tag.tsx';
import { useUrlState } from '#web/ui/url-state.ts';
import { CounterexampleSteps } from './counterexample.tsx';
import { DetailPane } from './detail-pane.tsx';

const Name = chakra('code', { base: { fontFamily: 'mono', fontSize: '0.92em' } });

const Statement = ({ text }: { text: string }) =>
  statementRuns(text).map((run, index) => (run.code ? <Name key={index}>{run.text}</Name> : run.text));

const colors = { broken: 'red', untested: 'grey', held: 'green' };

const Row = chakra('button', {
  base: {
    display: 'flex',
    alignItems: 'baseline',
    gap: '3',
    w: 'full',
    px: '5',
    py: '2',
    textAlign: 'start',
    cursor: 'pointer',
    borderBottomWidth: '1px',
    borderColor: 'border.muted',
    focusVisibleRing: 'inside',
    _hover: { bg: 'bg.subtle' },
    '&[aria-current=true]': { bg: 'bg.muted' },
  },
});

function move(event: KeyboardEvent<HTMLElement>) {
  const { nextElementSibling, previousElementSibling } = event.currentTarget;
  const next = { ArrowDown: nextElementSibling, ArrowUp: previousElementSibling }[event.key];
  if (!(next instanceof HTMLElement)) return;
  event.preventDefault();
  next.focus();
  next.click();
}

/** How the fuzzer fared with each function that writes what a property reads. */
function Calls({ calls }: { calls: readonly FunctionCalls[] }) {
  return (
    <chakra.table
      aria-label="Calls"
      textStyle="xs"
      css={{ '& td, & th': { py: '0.5' }, '& th': { fontWeight: 'medium' } }}
    >
      <chakra.thead color="fg.muted" borderBottomWidth="1px">
        <tr>
          <chakra.th textAlign="start">Function</chakra.th>
          <chakra.th textAlign="end">Calls that succeeded</chakra.th>
        </tr>
      </chakra.thead>
      <tbody>
        {calls.map(({ function: name, made, succeeded }) => (
          <chakra.tr key={name} color={succeeded === 0 ? 'fg.warning' : undefined}>
            <chakra.td fontFamily="mono">{name}</chakra.td>
            <chakra.td textAlign="end" fontVariantNumeric="tabular-nums">
              {succeeded.toLocaleString('en-US')} of {made.toLocaleString('en-US')}
            </chakra.td>
          </chakra.tr>
        ))}
      </tbody>
    </chakra.table>
  );
}

function Detail({
  request,
  owner,
  children,
}: {
  request: AutotestRequest;
  owner: Owner;
  children?: ReactNode;
}) {
  const {
    contract,
    kind,
    statement,
    expression,
    outcome,
    reason,
    location,
    counterexamples,
    calls = [],
  } = request;
  return (
    <DetailPane
      label="Property"
      heading={<Statement text={statement} />}
      caption={`${propertyKinds[kind]} · ${contract}`}
      owner={owner}
      location={location}
    >
      {expression && !statement.includes(expression) && (
        <Text fontFamily="mono" textStyle="xs" whiteSpace="pre-wrap">
          {expression}
        </Text>
      )}
      <Flex gap="2" align="baseline">
        <Tag color={colors[outcome]}>{outcomeText(request)}</Tag>
        <Text color="fg.muted">{reason}</Text>
      </Flex>
      {calls.length > 0 && <Calls calls={calls} />}
      {children}
      {counterexamples.map(({ foundryTest, ...example }, index) => (
        <Stack key={index} gap="2" flexShrink="0">
          <CounterexampleSteps counterexample={example} />
          {foundryTest && (
            <Button
              size="xs"
              alignSelf="start"
              onClick={() => saveFile(`${contract}.t.sol`, new Blob([foundryTest]))}
            >
              <Download /> Foundry test
            </Button>
          )}
        </Stack>
      ))}
    </DetailPane>
  );
}

interface Props<Request> {
  requests: readonly Request[];
  owner: Owner;
  /** Ends a request's row. */
  note?(request: Request): ReactNode;
  /** Goes under the chosen request's outcome. */
  actions?(request: Request): ReactNode;
}

/** Tested properties, the broken ones first, beside the chosen one. The choice is kept in the URL. */
export function RequestBrowser<Request extends AutotestRequest>({
  requests,
  owner,
  note,
  actions,
}: Props<Request>) {
  const [params, setParams] = useUrlState();
  const sorted = useMemo(() => requests.toSorted(worstFirst), [requests]);
  const chosen = sorted.find(({ rid }) => rid === params.get('request')) ?? sorted[0];
  return (
    <Flex flex="1" minH="0" minW="0">
      <Box role="group" aria-label="Tested properties" flex="1" minW="0" overflowY="auto">
        {sorted.map((request, index) => (
          <Row
            key={index}
            type="button"
            aria-current={request === chosen}
            tabIndex={request === chosen ? 0 : -1}
            onClick={() => setParams({ request: request.rid })}
            onKeyDown={move}
          >
            <Span w="4.75rem" flexShrink="0">
              <Tag color={colors[request.outcome]}>{outcomeLabels[request.outcome]}</Tag>
            </Span>
            <Span flex="1" minW="0" lineClamp="3" overflowWrap="anywhere">
              <Span color="fg.muted">{request.contract} · </Span>
              <Statement text={request.statement} />
            </Span>
            {note?.(request)}
          </Row>
        ))}
      </Box>
      {chosen && (
        <Detail key={chosen.rid} request={chosen} owner={owner}>
          {actions?.(chosen)}
        </Detail>
      )}
    </Flex>
  );
}
