import type { Check } from '#functions/checks/check.ts';
import { type Assertion, targetsIn } from '#functions/engines/evm/model-checker/assertions.ts';
import { canCheck, judge } from '#functions/engines/evm/model-checker/judge.ts';
import { fingerprintOf } from '#functions/engines/solidity/model/locations.ts';
import { SECONDS_PER_CONTRACT } from '#shared/catalogue/proofs.ts';
import {
  type Counterexample,
  counterexampleMarkdown,
  type ModelCheckerResult,
  tallyText,
} from '#shared/domain/proofs/proof.ts';
import type { CheckWarning, ToolFinding } from '#shared/domain/tasks/check-result.ts';

const RULE = 'assert-violation';

function findingOf(contract: string, assertion: Assertion, counterexample: Counterexample): ToolFinding {
  const origin = counterexample.replayed
    ? 'These steps were run on an EVM:'
    : "This is the SMTChecker's trace. It needs another contract's help, so it was not replayed:";
  return {
    rule: RULE,
    title: `An assert in ${assertion.function} ${counterexample.replayed ? 'can' : 'may'} fail`,
    severity: 'medium',
    poc: counterexample.foundryTest,
    confidence: counterexample.replayed ? 'certain' : 'medium',
    category: ['logical-issue'],
    weakness: 'missing-check',
    swc: ['SWC-110'],
    description: `An \`assert\` in \`${assertion.function}\` of \`${contract}\` ${counterexample.replayed ? 'does' : 'may'} not always hold.\n\n${origin}\n\n${counterexampleMarkdown(counterexample)}`,
    impact: 'The code relies on something that is not true, and the call reverts for as long as that lasts.',
    recommendation:
      'Fix the code that breaks the invariant. If the assert checks an input, make it a `require`.',
    references: [{ value: 'https://swcregistry.io/docs/SWC-110', description: 'SWC-110' }],
    locations: [assertion.location],
    fingerprint: fingerprintOf({
      rule: RULE,
      path: assertion.file,
      scope: assertion.function,
      code: assertion.name,
    }),
  };
}

/** Proves or refutes the contracts' own asserts. docs/using/proofs.md describes it. */
export const modelChecker: Check = async ({ compilation, bytecode, env, deadline, checkpoint, log }) => {
  const { artifacts, warnings: uncompiled } = await bytecode();
  const wanted = artifacts.filter(
    ({ isTarget, isLibrary, name }) => isTarget && !isLibrary && name === (env.CONTRACT ?? name),
  );
  if (wanted.length === 0 && env.CONTRACT) throw new Error(`No deployable contract is named ${env.CONTRACT}`);
  if (artifacts.length === 0 && uncompiled[0])
    throw new Error(`No contract gave bytecode. ${uncompiled[0].reason}`);
  const targets = (await compilation()).units.flatMap((unit, index) =>
    targetsIn(
      unit,
      wanted.filter((artifact) => artifact.unit === index),
    ),
  );
  if (targets[0] && !targets.some(canCheck))
    throw new Error(
      `The SMTChecker needs Solidity 0.8, and this code is written for ${targets[0].unit.solcVersion}`,
    );

  const findings = new Map<string, ToolFinding>();
  const modelCheckerResults: ModelCheckerResult[] = [];
  const warnings: CheckWarning[] = targets
    .filter((target) => !canCheck(target))
    .map(({ artifact: { file, name } }) => ({
      file,
      gap: 'whole',
      reason: `The asserts of ${name} were not checked, as the SMTChecker needs Solidity 0.8.`,
    }));
  if (targets.length === 0) warnings.push({ reason: 'No deployable contract has an assert to prove.' });
  const output = () => ({ findings: [...findings.values()], modelCheckerResults, warnings });
  const limit = 1000 * Number(env.CONTRACT_TIME_LIMIT ?? SECONDS_PER_CONTRACT);
  for (const [index, target] of targets.entries()) {
    const contract = target.artifact.name;
    const share = (deadline - Date.now()) / Math.min(targets.length - index, 3);
    const judgements = await judge(target, Date.now() + Math.min(limit, share), log);
    for (const [place, assertion] of target.assertions.entries()) {
      const { needsAccomplice, ...judgement } = judgements[place] ?? { verdict: 'inconclusive' };
      const { name: property, code, location } = assertion;
      const statement = code === property ? undefined : code.slice(0, 5000);
      modelCheckerResults.push({
        contract,
        function: assertion.function,
        property,
        statement,
        location,
        ...judgement,
      });
      const finding =
        (judgement.verdict === 'invalid' || needsAccomplice) &&
        judgement.counterexample &&
        findingOf(contract, assertion, judgement.counterexample);
      // Each heir of a contract has its asserts too.
      if (finding && !findings.has(JSON.stringify(location))) findings.set(JSON.stringify(location), finding);
    }
    log(`${contract}: ${tallyText(judgements)}`);
    checkpoint(output());
  }
  return output();
};
