import type { Check, CheckInput } from '#functions/checks/check.ts';
import {
  callText,
  proofOf,
  runCampaign,
  type SystemProperty,
} from '#functions/engines/evm/forge/invariant.ts';
import { contractsOf, memberIn } from '#functions/engines/evm/forge/outline.ts';
import { type ForgeProject, projectAround } from '#functions/engines/evm/forge/plan.ts';
import { runProof } from '#functions/engines/evm/forge/proof.ts';
import type { Call } from '#functions/engines/evm/forge/run.ts';
import { mayHoldSetUp, setUpsIn } from '#functions/engines/evm/forge/set-ups.ts';
import { fingerprintOf } from '#functions/engines/solidity/model/locations.ts';
import { truncate } from '#shared/domain/common/format.ts';
import { type AutotestRequest, ownStatement, SuppliedRequests } from '#shared/domain/proofs/autotest.ts';
import { type Counterexample, counterexampleLines } from '#shared/domain/proofs/proof.ts';
import type { Location } from '#shared/domain/sources/location.ts';
import type { CheckWarning, ToolFinding } from '#shared/domain/tasks/check-result.ts';

type Own = SuppliedRequests['own'][number];

const at = (file: string, line: number): Location => ({ file, start: { line }, end: { line } });

/** The function that the last call ran, where that is the client's own code. */
function culpritOf({ tree, files }: ForgeProject, last: Call | undefined): Location | undefined {
  const [file = '', name] = last?.contract_name?.split(':') ?? [];
  const contracts = files.includes(file) ? contractsOf(file, tree.text(file)) : [];
  const contract = contracts.find((one) => one.name === name);
  return (
    contract && at(file, memberIn(contracts, contract, last?.func_name ?? '')?.member.line ?? contract.line)
  );
}

function findingOf(
  { rid, statement, contract }: AutotestRequest,
  example: Counterexample,
  location: Location,
): ToolFinding {
  const rule = 'system-property';
  const steps = [
    'The shortest sequence that forge found:',
    ['```text', ...counterexampleLines(example), '```'].join('\n'),
  ];
  return {
    rule,
    title: truncate(`Broken property: ${statement}`, 200),
    severity: 'medium',
    confidence: example.replayed ? 'certain' : 'medium',
    category: ['logical-issue'],
    // A property that the client or an auditor wrote says what must hold, and not why it fails.
    weakness: 'design',
    swc: [],
    description: [
      `This property does not hold of the system that \`${contract}\` sets up: ${statement}`,
      ...(example.steps.length > 0 ? steps : ['It is broken before any call is made.']),
    ].join('\n\n'),
    recommendation: 'Make these calls keep the property, or refuse them.',
    locations: [location],
    poc: example.foundryTest,
    fingerprint: fingerprintOf({ rule, path: '', scope: contract, code: rid }),
  };
}

async function test(
  input: CheckInput,
  own: Own,
): Promise<{ request: AutotestRequest; finding?: ToolFinding; notes?: string[] }> {
  const { rid, contract, expression, setUp: path = '' } = own;
  const statement = ownStatement(own);
  const stated = {
    rid,
    contract,
    expression,
    setUp: path,
    statement,
    kind: 'custom',
    status: 'pending',
  } as const;
  const project = projectAround(input, path);
  const { tree, files, folder } = project;
  const texts = new Map(files.filter(mayHoldSetUp).map((file) => [file, tree.text(file)]));
  const setUp = setUpsIn({ texts, projectOf: () => folder }).find(
    (one) => one.path === path && one.contract === contract,
  );
  if (!setUp) {
    const reason = `This source has no contract ${contract} with a setUp() or a run() in ${path}.`;
    return { request: { ...stated, outcome: 'untested', trials: 0, reason, counterexamples: [] } };
  }

  const property: SystemProperty = { setUp, expression, statement };
  const { sequence, reason, notes, ...campaign } = await runCampaign(project, property);
  const location = at(
    path,
    contractsOf(path, tree.text(path)).find(({ name }) => name === contract)?.line ?? 1,
  );
  const request = {
    ...stated,
    ...campaign,
    reason: reason?.replace(/\s+/g, ' '),
    location,
    counterexamples: [],
  };
  if (campaign.outcome !== 'broken') return { request, notes };

  const proof = proofOf(property, sequence);
  const replayed = (await runProof(project, 'AssayProperty.t.sol', proof)).outcome === 'reproduced';
  const example: Counterexample = {
    steps: sequence.map((call) => ({
      caller: call.sender ?? undefined,
      action: truncate(callText(call), 2000),
    })),
    values: [],
    replayed,
    foundryTest: replayed ? proof : undefined,
  };
  return {
    request: { ...request, counterexamples: [example] },
    notes,
    finding: findingOf(request, example, culpritOf(project, sequence.at(-1)) ?? location),
  };
}

/** Tests the auditors' properties on the system that the client's own set-up builds. */
export const foundryProperties: Check = async (input) => {
  const { own, invalid } = SuppliedRequests.parse(input.supplied);
  const chosen = own.filter(({ rid }) => rid === (input.env.PROPERTY ?? rid));
  if (chosen.length === 0)
    throw new Error(
      "No property starts from a set-up of the client's. Add one under Proofs, in Tested properties",
    );
  const output: { findings: ToolFinding[]; autotestRequests: AutotestRequest[]; warnings: CheckWarning[] } = {
    findings: [],
    autotestRequests: [],
    warnings: [],
  };
  for (const property of chosen) {
    input.log(`Testing ${ownStatement(property)}`);
    const { request, finding, notes = [] } = await test(input, property);
    output.autotestRequests.push(request);
    for (const reason of notes)
      if (!output.warnings.some((known) => known.reason === reason)) output.warnings.push({ reason });
    if (finding && !invalid.includes(request.rid)) output.findings.push(finding);
    input.checkpoint(output);
  }
  return output;
};
