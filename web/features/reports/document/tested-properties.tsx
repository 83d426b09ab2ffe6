import { Text } from '@chakra-ui/react';
import { type AutotestRequest, autotestIntroduction, outcomeText } from '#shared/domain/proofs/autotest.ts';
import { CounterexampleSteps } from '#web/components/proofs/counterexample.tsx';
import { Statement } from '#web/components/proofs/statement.tsx';
import { stacked, table } from './parts.tsx';

/** The appendix of published autotest requests, in the order of the PDF's. */
export function testedProperties(requests: readonly AutotestRequest[] = []) {
  if (requests.length === 0) return false;
  return stacked(
    <Text>{autotestIntroduction}</Text>,
    table(
      ['Contract', 'Property', 'Result'],
      requests.map((request) => [
        request.contract,
        <Statement key={request.rid} text={request.statement} />,
        outcomeText(request),
      ]),
    ),
    ...requests.flatMap(({ contract, statement, counterexamples }) =>
      counterexamples.map((example) =>
        stacked(
          <Text>
            {contract}: <Statement text={statement} />
          </Text>,
          <CounterexampleSteps counterexample={example} />,
        ),
      ),
    ),
  );
}
