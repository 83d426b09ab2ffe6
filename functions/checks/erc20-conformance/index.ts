import { isDeepStrictEqual } from 'node:util';
import type { Check } from '#functions/checks/check.ts';
import { DeployFailed, type Deployment, deploy } from '#functions/engines/evm/chain/deploy.ts';
import { claims, type Judgement } from '#functions/engines/evm/erc20/judgement.ts';
import { TOO_LATE } from '#functions/engines/evm/erc20/prove.ts';
import { hashTracer, Sandbox } from '#functions/engines/evm/erc20/sandbox.ts';
import { sceneOf } from '#functions/engines/evm/erc20/scenes.ts';
import { subjectOf } from '#functions/engines/evm/erc20/subject.ts';
import { mayHaveToken, tokensIn } from '#functions/engines/evm/erc20/tokens.ts';
import { verify } from '#functions/engines/evm/erc20/verify.ts';
import { forgetHashes } from '#functions/engines/evm/symbolic/slots.ts';
import { Solver } from '#functions/engines/evm/symbolic/solver.ts';
import { forgetTerms } from '#functions/engines/evm/symbolic/term.ts';
import type { Artifact } from '#functions/engines/solidity/compile/artifact.ts';
import { SECONDS_PER_TOKEN } from '#shared/catalogue/proofs.ts';
import { messageOf } from '#shared/domain/common/refusal.ts';
import { priorityOf } from '#shared/domain/findings/severity.ts';
import { type ModelCheckerResult, tallyText } from '#shared/domain/proofs/proof.ts';
import type { CheckWarning, ToolFinding } from '#shared/domain/tasks/check-result.ts';
import { findingsOf, type Judged } from './findings.ts';

/** The best guess at the constructor's arguments is one after which tokens can be passed around. */
function rate(deployment: Deployment): number {
  const { isOpen, holder } = sceneOf(new Sandbox(deployment), deployment.insiders);
  return isOpen ? Infinity : Number(holder !== undefined);
}

function resultOf(
  contract: string,
  { method, name, statement, location, judgement }: Judged,
): ModelCheckerResult {
  const common = {
    contract,
    function: method,
    property: name,
    statement,
    location,
    note: judgement.quirk?.note,
  };
  const { verdict } = judgement;
  if (verdict === 'valid') return { ...common, verdict, assumptions: judgement.assumptions };
  if (verdict !== 'invalid') return { ...common, verdict, reason: judgement.reason };
  const { flaw, counterexample } = judgement;
  return { ...common, verdict, violation: flaw.violation, reason: `${flaw.title}.`, counterexample };
}

/** Proves or refutes the properties of ERC-20 on each token's bytecode. docs/using/proofs.md describes it. */
export const erc20Conformance: Check = async ({ compilation, bytecode, env, deadline, checkpoint, log }) => {
  const { units } = await compilation();
  const { artifacts, warnings: uncompiled } = units.some(mayHaveToken)
    ? await bytecode()
    : { artifacts: [], warnings: [] };
  const tokens = tokensIn(units, artifacts).filter(
    ({ artifact }) => !env.CONTRACT || artifact.name === env.CONTRACT,
  );
  if (tokens.length === 0 && env.CONTRACT) throw new Error(`No deployable token is named ${env.CONTRACT}`);
  if (artifacts.length === 0 && uncompiled[0])
    throw new Error(`No contract gave bytecode. ${uncompiled[0].reason}`);

  const findings: ToolFinding[] = [];
  const modelCheckerResults: ModelCheckerResult[] = [];
  const warnings: CheckWarning[] =
    tokens.length > 0 ? [] : [{ reason: 'The source has no deployable ERC-20 token.' }];
  const solver = new Solver();

  async function judge(artifact: Artifact, until: number): Promise<(name: string) => Judgement> {
    const giveUp = (reason: string) => {
      warnings.push({ file: artifact.file, gap: 'part', reason });
      return (): Judgement => ({ verdict: 'inconclusive', reason });
    };
    if (Date.now() >= until) return giveUp(TOO_LATE);
    forgetTerms();
    forgetHashes();
    try {
      const deployment = await deploy(artifact, artifacts, {
        log,
        tracer: hashTracer,
        rate,
        deadline: until,
      });
      return await verify(subjectOf(deployment, solver, until));
    } catch (error) {
      const what = error instanceof DeployFailed ? 'deployed' : 'verified';
      await solver.close();
      return giveUp(`${artifact.name} could not be ${what}. ${messageOf(error)}`.slice(0, 2000));
    }
  }

  try {
    for (const [index, { artifact, isBase, locate }] of tokens.entries()) {
      // A hard token may take several fair shares of what is left, as most take far less than one.
      const share = (deadline - Date.now()) * Math.min(1, 3 / (tokens.length - index + 1));
      const judgementOf = await judge(
        artifact,
        Date.now() + Math.min(share, 1000 * Number(env.TOKEN_TIME_LIMIT ?? SECONDS_PER_TOKEN)),
      );
      const judged = claims.map((claim) => ({
        ...claim,
        judgement: judgementOf(claim.name),
        location: locate(claim.method),
      }));
      const results = judged.map((each) => resultOf(artifact.name, each));
      const isInherited = ({ rule, locations }: ToolFinding) =>
        isBase &&
        findings.some(
          (known) =>
            known.rule === rule && known.locations.some((place) => isDeepStrictEqual(place, locations[0])),
        );
      findings.push(
        ...findingsOf(artifact.name, artifact.file, judged).filter((finding) => !isInherited(finding)),
      );
      findings.sort((a, b) => priorityOf(a.severity) - priorityOf(b.severity));
      modelCheckerResults.push(...results);
      log(`${artifact.name}: ${tallyText(results)}`);
      checkpoint({ findings, modelCheckerResults, warnings });
    }
  } finally {
    await solver.close();
  }
  return { findings, modelCheckerResults, warnings };
};
