import { List, Text } from '@chakra-ui/react';
import { keysOf } from '#shared/domain/common/fields.ts';
import type { ReportedProof } from '#shared/domain/proofs/fv-result.ts';
import { verdicts, violationLabels } from '#shared/domain/proofs/proof.ts';
import { captionOf, proofAppendix, proofIntroduction } from '#shared/domain/proofs/proof-matrix.ts';
import { formatLocation } from '#shared/domain/sources/location.ts';
import { CounterexampleSteps } from '#web/components/proofs/counterexample.tsx';
import { VerdictTag } from '#web/components/proofs/verdict.tsx';
import { facts, mono, stacked, table, titled } from './parts.tsx';

/** The appendix of model-checker results, in the order of the PDF's. */
export function proofsAppendix(proofs: readonly ReportedProof[] = []) {
  if (proofs.length === 0) return false;
  const { contracts, failures, remarks, matrices, assumptions } = proofAppendix(proofs);
  const kinds = keysOf(verdicts);
  return stacked(
    <Text>{proofIntroduction}</Text>,
    table(
      ['Contract', ...kinds.map((verdict) => verdicts[verdict].label)],
      contracts.map(({ label, results }) => [
        label,
        ...kinds.map((kind) => results.filter(({ verdict }) => verdict === kind).length),
      ]),
    ),
    ...failures.map(
      ({ contract, properties, shown: { reason = '', violation, location, counterexample, comment } }) =>
        titled(
          [contract, reason.replace(/\.$/, '')].filter(Boolean).join(': '),
          stacked(
            facts({
              Kind: violation && violationLabels[violation],
              Breaks: mono(properties.join(', ')),
              Location: location && formatLocation(location),
            }),
            counterexample && <CounterexampleSteps counterexample={counterexample} />,
            comment && <Text whiteSpace="pre-wrap">{comment}</Text>,
          ),
        ),
    ),
    titled(
      'Remarks',
      table(
        ['Contract', 'Properties', 'Remark'],
        remarks.map(({ contract, properties, text }) => [contract, mono(properties.join(', ')), text]),
      ),
    ),
    titled(
      'Properties',
      stacked(
        ...matrices.map(({ columns, rows }) =>
          table(
            ['Property', ...columns.map(({ label }) => label)],
            rows.map(({ key, first, cells }) => [
              <div key={key}>
                {mono(first.property)}
                <Text color="fg.muted" textStyle="xs">
                  {captionOf(first)}
                </Text>
              </div>,
              ...cells.map((cell) => cell && <VerdictTag verdict={cell.verdict} />),
            ]),
          ),
        ),
      ),
    ),
    assumptions.length > 0 &&
      titled(
        'Assumptions',
        <List.Root ps="5">
          {assumptions.map((text) => (
            <List.Item key={text}>{text}</List.Item>
          ))}
        </List.Root>,
      ),
  );
}
