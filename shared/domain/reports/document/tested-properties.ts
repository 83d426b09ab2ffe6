import {
  type AutotestRequest,
  autotestIntroduction,
  callsText,
  outcomeText,
  statementRuns,
} from '#shared/domain/proofs/autotest.ts';
import { counterexampleLines } from '#shared/domain/proofs/proof.ts';
import { column, introduced, paragraph, plain, table, titled } from './blocks.ts';
import type { Draft, Run } from './model.ts';

const failure = ({ contract, statement, counterexamples }: AutotestRequest): Draft[] =>
  counterexamples.flatMap((example) => [
    ...paragraph([...plain(`${contract}: `), ...statementRuns(statement)]),
    {
      kind: 'code',
      caption: 'Shortest sequence found',
      language: 'text',
      lines: counterexampleLines(example).map((text) => ({ tokens: [{ text }] })),
    },
  ]);

/** Why it was not tested, or the calls that its result rests on. */
const basisOf = ({ reason, calls = [] }: AutotestRequest): Run[] =>
  [reason, calls.length > 0 && `Calls that succeeded: ${callsText(calls)}.`].flatMap((text) =>
    text ? { text: `\n${text}`, muted: true } : [],
  );

/** The published autotest requests, and the calls that break any. */
export const testedPropertyBlocks = (requests: readonly AutotestRequest[] = []): Draft[] =>
  introduced(autotestIntroduction, [
    ...table(
      [column('Contract', 20), column('Property', 58), column('Result', 22)],
      requests.map((request) => [
        plain(request.contract),
        [...statementRuns(request.statement), ...basisOf(request)],
        plain(outcomeText(request)),
      ]),
    ),
    ...titled('Counterexamples', requests.flatMap(failure)),
  ]);
