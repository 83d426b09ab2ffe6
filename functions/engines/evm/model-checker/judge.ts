import semver from 'semver';
import { generateCode, selectionOf } from '#functions/engines/solidity/compile/bytecode.ts';
import { fetchCompiler } from '#functions/engines/solidity/compile/solc.ts';
import { compilersFor } from '#functions/engines/solidity/compile/solc-releases.ts';
import { TimeLimitReached } from '#functions/engines/toolchain/process.ts';
import { messageOf } from '#shared/domain/common/refusal.ts';
import { type ModelCheckerResult, UNREPLAYED } from '#shared/domain/proofs/proof.ts';
import { type Assertion, isolating, type Target } from './assertions.ts';
import { replay, searchForFailure } from './replay.ts';
import { type Report, runSmtChecker } from './smt-checker.ts';
import { parseTrace, traceLines } from './trace.ts';

export type Judgement = Pick<ModelCheckerResult, 'verdict' | 'reason' | 'assumptions' | 'counterexample'> & {
  /** The trace rests on what another contract does, so it can't be replayed, and may well be real. */
  needsAccomplice?: boolean;
};
type Log = (line: string) => void;

/** Of a contract's time, what is kept for replaying traces. */
const REPLAY_SHARE = 0.2;
const TOO_LATE = 'The time limit came first.';
const [NEWEST = ''] = compilersFor(['^0.8.0'], []);

const inconclusive = (reason: string): Judgement => ({
  verdict: 'inconclusive',
  reason: reason.slice(0, 2000),
});

export const canCheck = ({ unit }: Target) => semver.gte(unit.solcVersion, '0.8.0');

/** The SMTChecker's word on each assert, or else why there is none. */
async function reportsOn(target: Target, deadline: number, log: Log): Promise<(Report | Judgement)[]> {
  const { artifact, unit, assertions } = target;
  const compiler = await fetchCompiler(semver.gt(unit.solcVersion, NEWEST) ? unit.solcVersion : NEWEST, log);
  const unreached: Judgement = {
    verdict: 'inapplicable',
    reason: `No function of ${artifact.name} reaches it.`,
  };
  const failure = (error: unknown) =>
    inconclusive(error instanceof TimeLimitReached ? TOO_LATE : messageOf(error));
  const share = (parts: number) => Math.max(1, (deadline - Date.now()) / parts);
  try {
    const reports = await runSmtChecker(compiler, unit, artifact, share(assertions.length > 1 ? 2 : 1));
    return assertions.map(
      ({ file, offset }) =>
        reports.find((report) => report.file === file && report.offset === offset) ?? unreached,
    );
  } catch (error) {
    if (!(error instanceof TimeLimitReached) || assertions.length === 1)
      return assertions.map(() => failure(error));
  }
  // solc says nothing until it is done with all of them, so one hard assert would cost the others their verdicts.
  log(`${artifact.name}: trying its asserts one at a time`);
  const answers: (Report | Judgement)[] = [];
  for (const [index, assertion] of assertions.entries()) {
    const run = runSmtChecker(
      compiler,
      isolating(target, assertion),
      artifact,
      share(Math.min(assertions.length - index, 4)),
    );
    answers.push(await run.then(([report]) => report ?? unreached, failure));
  }
  return answers;
}

/** A sequence that fails this assert on an EVM: solc's, or else one that a search finds. */
async function confirm(target: Target, assertion: Assertion, message: string, deadline: number, log: Log) {
  const { artifact } = target;
  const unit = isolating(target, assertion);
  const selection = { ...selectionOf(unit, [artifact.file]), [artifact.file]: ['*'] };
  const artifacts = await generateCode(unit, artifact.unit, selection, artifact.settings, log);
  const isolated = artifacts.find(({ id }) => id === artifact.id);
  if (!isolated) return undefined;
  const title = `${assertion.name} fails in ${assertion.function}`;
  const trace = parseTrace(message, artifact.abi);
  const source = unit.targets.map((file) => unit.sources[file]?.content).join('\n');
  return (
    (trace && replay(isolated, trace, title)) ??
    searchForFailure(isolated, artifacts, source, title, { log, deadline })
  );
}

/** What is left to say of an assert that wasn't proved, and that no sequence failed on the EVM. */
function unconfirmed({ status, message }: Report): Judgement {
  if (status === 'unproved') return inconclusive('The SMTChecker could neither prove nor refute it.');
  const steps = traceLines(message)
    .slice(0, 1000)
    .map((line) => ({ action: line.trim().slice(0, 2000) }));
  const counterexample = steps.length > 0 ? { steps, values: [], replayed: false } : undefined;
  if (message.includes('untrusted external call'))
    return {
      ...inconclusive(UNREPLAYED),
      counterexample,
      needsAccomplice: true,
    };
  const reason =
    'The SMTChecker reports a violation that could not be reproduced on an EVM. It approximates hashes, inline assembly and other contracts.';
  return { ...inconclusive(reason), counterexample };
}

/** Gives each of a contract's asserts a verdict, by the deadline. */
export async function judge(target: Target, deadline: number, log: Log): Promise<Judgement[]> {
  const { assertions, unit } = target;
  const all = (reason: string) => assertions.map(() => inconclusive(reason));
  if (!canCheck(target))
    return all(`It is written for solc ${unit.solcVersion}, and the SMTChecker needs 0.8.`);
  if (Date.now() >= deadline) return all(TOO_LATE);
  const answers = await reportsOn(target, deadline - REPLAY_SHARE * (deadline - Date.now()), log);
  const assumptions = [
    'Any sequence of transactions from deployment, with any arguments and enough gas.',
    "solc's SMTChecker models the source as its compiler translates it. Other contracts may do anything, and may call back.",
  ];
  const judgements: Judgement[] = [];
  for (const [index, assertion] of assertions.entries()) {
    const answer = answers[index] ?? inconclusive(TOO_LATE);
    const isReport = 'status' in answer;
    if (isReport ? answer.status === 'safe' : answer.verdict === 'inapplicable') {
      judgements.push(isReport ? { verdict: 'valid', assumptions } : answer);
      continue;
    }
    const until = Date.now() + (deadline - Date.now()) / (assertions.length - index);
    const counterexample =
      Date.now() < deadline &&
      (await confirm(target, assertion, isReport ? answer.message : '', until, log).catch((error) =>
        log(`${assertion.name} could not be replayed: ${messageOf(error)}`),
      ));
    if (counterexample)
      judgements.push({ verdict: 'invalid', reason: 'The assert can fail.', counterexample });
    else judgements.push(isReport ? unconfirmed(answer) : answer);
  }
  return judgements;
}
