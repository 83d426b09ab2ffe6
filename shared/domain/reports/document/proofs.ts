import { keysOf } from '#shared/domain/common/fields.ts';
import type { ReportedProof } from '#shared/domain/proofs/fv-result.ts';
import { counterexampleLines, type Verdict, verdicts, violationLabels } from '#shared/domain/proofs/proof.ts';
import { captionOf, proofAppendix, proofIntroduction } from '#shared/domain/proofs/proof-matrix.ts';
import { bullets, column, facts, introduced, paragraph, plain, separated, table, titled } from './blocks.ts';
import { locationList } from './locations.ts';
import type { Draft, Run } from './model.ts';
import { badge } from './ratings.ts';
import { severityColors, statusColors } from './theme.ts';

const colors: Record<Verdict, string> = {
  invalid: severityColors.major,
  inconclusive: severityColors.minor,
  valid: statusColors.resolved,
  inapplicable: statusColors.pending,
};

const names = (properties: string[]) =>
  separated(
    properties.map((text): Run[] => [{ text, code: true }]),
    ', ',
  );

function failure({
  contract,
  properties,
  shown,
}: ReturnType<typeof proofAppendix>['failures'][number]): Draft[] {
  const { reason = '', violation, location, comment, counterexample } = shown;
  const code: Draft[] = counterexample
    ? [
        {
          kind: 'code',
          caption: counterexample.replayed
            ? 'Counterexample, replayed on an EVM'
            : 'Counterexample, not replayed',
          language: 'text',
          lines: counterexampleLines(counterexample).map((text) => ({ tokens: [{ text }] })),
        },
      ]
    : [];
  return [
    {
      kind: 'heading',
      level: 2,
      runs: plain([contract, reason.replace(/\.$/, '')].filter(Boolean).join(': ')),
    },
    ...facts({
      Kind: plain(violation && violationLabels[violation]),
      Breaks: names(properties),
      Location: locationList(location ? [location] : []),
    }),
    ...code,
    ...paragraph(plain(comment)),
  ];
}

/** The verdicts in sum, the counterexamples, what is left open, every property, and the assumptions. */
export function proofBlocks(proofs: readonly ReportedProof[] = []): Draft[] {
  const { contracts, failures, remarks, matrices, assumptions } = proofAppendix(proofs);
  const kinds = keysOf(verdicts);
  return introduced(proofIntroduction, [
    ...table(
      [column('Contract', 36), ...kinds.map((verdict) => column(verdicts[verdict].label, 16, 'right'))],
      contracts.map(({ label, results }) => [
        plain(label),
        ...kinds.map((kind) => plain(String(results.filter(({ verdict }) => verdict === kind).length))),
      ]),
    ),
    ...titled('Counterexamples', failures.flatMap(failure)),
    ...titled(
      'Remarks',
      table(
        [column('Contract', 20), column('Properties', 42), column('Remark', 38)],
        remarks.map(({ contract, properties, text }) => [plain(contract), names(properties), plain(text)]),
      ),
    ),
    ...titled(
      'Properties',
      matrices.flatMap(({ columns, rows }) =>
        table(
          [column('Property', 100 - 16 * columns.length), ...columns.map(({ label }) => column(label, 16))],
          rows.map(({ first, cells }) => [
            [
              { text: first.property, code: true },
              { text: `\n${captionOf(first)}`.trimEnd(), muted: true },
            ],
            ...cells.map((cell) =>
              cell ? badge({ label: verdicts[cell.verdict].label, color: colors[cell.verdict] }) : [],
            ),
          ]),
        ),
      ),
    ),
    ...titled('Assumptions', bullets(assumptions.map((text) => plain(text)))),
  ]);
}
