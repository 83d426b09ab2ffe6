import { Flex, List, Span, Text } from '@chakra-ui/react';
import { Download } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Owner } from '#shared/domain/projects/engagement.ts';
import {
  isUnconfirmed,
  type ModelCheckerResult,
  verdicts,
  violationLabels,
} from '#shared/domain/proofs/proof.ts';
import { Button } from '#web/ui/button.tsx';
import { saveFile } from '#web/ui/save-file.ts';
import { Notice } from '#web/ui/states.tsx';
import { Tag } from '#web/ui/tag.tsx';
import { CounterexampleSteps } from './counterexample.tsx';
import { DetailPane } from './detail-pane.tsx';
import { lookOf, VerdictTag } from './verdict.tsx';

interface Props {
  result: ModelCheckerResult;
  owner: Owner;
  children?: ReactNode;
}

/** One verdict, with its counterexample, its reason or its assumptions. */
export function ResultDetail({ result, owner, children }: Props) {
  const {
    contract,
    property,
    statement,
    verdict,
    violation,
    reason,
    note,
    location,
    counterexample,
    assumptions = [],
  } = result;
  const test = counterexample?.foundryTest;
  return (
    <DetailPane
      label="Result"
      heading={<Span fontFamily="mono">{property}</Span>}
      caption={[contract, result.function].filter(Boolean).join('.')}
      owner={owner}
      location={location}
    >
      {statement && <Text>{statement}</Text>}
      <Flex gap="2" align="center" wrap="wrap">
        <VerdictTag verdict={verdict} />
        {isUnconfirmed(result) && <Tag color="transparent">Unconfirmed violation</Tag>}
        {violation && <Tag color={lookOf(result).color}>{violationLabels[violation]}</Tag>}
        <Text fontWeight="medium">
          {reason ?? (verdict === 'valid' && assumptions.length === 0 ? '' : verdicts[verdict].meaning)}
        </Text>
      </Flex>
      {note && <Notice tone="info">{note}</Notice>}
      {counterexample && <CounterexampleSteps counterexample={counterexample} />}
      {test && (
        <Button size="xs" alignSelf="start" onClick={() => saveFile(`${contract}.t.sol`, new Blob([test]))}>
          <Download /> Foundry test
        </Button>
      )}
      {assumptions.length > 0 && (
        <List.Root aria-label="Assumptions" ps="4" gap="1" color="fg.muted">
          {assumptions.map((text) => (
            <List.Item key={text}>{text}</List.Item>
          ))}
        </List.Root>
      )}
      {children}
    </DetailPane>
  );
}
