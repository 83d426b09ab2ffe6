import { encodeCall, entryOf, revertReason } from '#functions/engines/evm/chain/abi.ts';
import { wordAt } from '#functions/engines/evm/chain/bytes.ts';
import { addressText, callText, numberText } from '#functions/engines/evm/chain/call-text.ts';
import { addressLiteral, bytesLiteral, foundryTest } from '#functions/engines/evm/chain/foundry.ts';
import { DEPLOYER } from '#functions/engines/evm/chain/world.ts';
import { fixedValue } from '#functions/engines/evm/symbolic/term.ts';
import { keysOf } from '#shared/domain/common/fields.ts';
import type { Counterexample } from '#shared/domain/proofs/proof.ts';
import { argumentsOf, type Ledger, type Observation, type Parties } from './observation.ts';
import { hiddenState, impureGetter, missingApprovalEvent, missingTransferEvent } from './properties/flaws.ts';
import type { Flaw } from './properties/property.ts';
import { type CallStep, callStep, type Sandbox, type Step } from './sandbox.ts';
import { type Getter, getters, type Method, signatures, topics } from './standard.ts';
import { mapParties } from './trial.ts';

type Line = Counterexample['steps'][number];

/** The exported test sees what a call returns and what the getters say, which these flaws don't show in. */
const UNSEEN_BY_TEST = [missingTransferEvent, missingApprovalEvent, hiddenState, impureGetter];

const namesIn = (sandbox: Sandbox) => sandbox.deployment.world.names;
const getterText = (sandbox: Sandbox, getter: Getter, args: bigint[]) =>
  callText(entryOf(signatures[getter]), args, namesIn(sandbox));

function lineOf(sandbox: Sandbox, step: Step): Line {
  if (step.kind === 'wait') return { action: `${step.seconds} seconds pass` };
  if (step.kind === 'write')
    return {
      action: `Storage is written so that ${getterText(sandbox, step.getter, step.args)} is ${numberText(step.gives)}`,
    };
  const names = namesIn(sandbox);
  return {
    caller: addressText(step.from, names),
    action: callText(step.entry, step.args, names, step.value),
  };
}

/** The steps from deployment to the state that the sandbox is in. */
export function historyOf(sandbox: Sandbox): Line[] {
  const { artifact, setUp } = sandbox.deployment;
  const start = setUp.map(({ entry, args }): Step => {
    const name = entry.type === 'constructor' ? `new ${artifact.name}` : entry.name;
    return { kind: 'call', from: DEPLOYER, entry: { ...entry, name }, args };
  });
  return [...start, ...sandbox.steps].map((step) => lineOf(sandbox, step));
}

/** A call with its outcome. It is undone afterwards. */
export function attemptOf(sandbox: Sandbox, step: CallStep) {
  const { artifact, address } = sandbox.deployment;
  const receipt = sandbox.trying(() => sandbox.take(step));
  const { ok, output, logs } = receipt;
  const reason = ok ? undefined : revertReason(output, artifact.abi);
  const isGetter = getters.some((getter) => getter === step.entry.name);
  const word = wordAt(output);
  const result = output.length < 32 ? 'nothing' : !isGetter && word < 2n ? word === 1n : numberText(word);
  const events = logs.slice(0, 20).flatMap(({ topics: [topic, ...indexed], data, ...log }) => {
    const name = keysOf(topics).find((event) => topics[event] === topic);
    if (!name || log.address !== address) return [];
    const parties = indexed.map((account) => addressText(BigInt.asUintN(160, account), namesIn(sandbox)));
    return indexed.length === 2 && data.length === 32
      ? `${name}(${[...parties, numberText(wordAt(data))].join(', ')})`
      : `${name} with other fields indexed`;
  });
  const emitted = isGetter ? '' : `, emits ${events.join(' and ') || 'no ERC-20 event'}`;
  const outcome = ok ? `returns ${result}${emitted}` : `reverts${reason ? ` with “${reason}”` : ''}`;
  return { receipt, line: { ...lineOf(sandbox, step), outcome } };
}

/** The entries worth showing: those of the parties, and any other that changed. */
function readingsOf(seen: Observation, has: Method[]) {
  const { method, from, to, other, otherSpender, spender } = seen;
  const moves = method === 'transfer' || method === 'transferFrom';
  const table: Record<keyof Ledger<unknown>, [Getter, bigint[], isShown: boolean]> = {
    from: ['balanceOf', [from.min], moves],
    to: ['balanceOf', [to.min], moves],
    other: ['balanceOf', [other.min], false],
    supply: ['totalSupply', [], false],
    allowance: ['allowance', [from.min, spender.min], method === 'transferFrom' || method === 'approve'],
    otherAllowance: ['allowance', [other.min, otherSpender.min], false],
  };
  const readings = keysOf(table).flatMap((entry) => {
    const [getter, args, isShown] = table[entry];
    const [before, after] = [fixedValue(seen.before[entry]), fixedValue(seen.after[entry])];
    const isKnown = has.includes(getter) && before !== undefined && after !== undefined;
    return isKnown && (isShown || before !== after) ? { getter, args, before, after } : [];
  });
  return [...new Map(readings.map((reading) => [`${reading.getter} ${reading.args}`, reading])).values()];
}

/**
 * Tells how a property was broken, from the state before the call. `variant` is the second call that a
 * property compared it with, if any.
 */
export function counterexampleOf(
  sandbox: Sandbox,
  has: Method[],
  seen: Observation,
  flaw: Flaw,
  variant?: Parties<bigint>,
): Counterexample {
  const { address, world } = sandbox.deployment;
  const stepOf = (parties: Parties<bigint>) =>
    callStep(parties.caller, seen.method, ...argumentsOf(seen.method, parties));
  const main = stepOf(mapParties(seen, ({ min }) => min));
  const last = variant ? stepOf(variant) : main;
  const { receipt, line } = attemptOf(sandbox, last);
  const compared = variant && attemptOf(sandbox, main).line;
  const readings = variant ? [] : readingsOf(seen, has);
  const token = addressLiteral(address);
  const repeats = [
    receipt.ok ? `ok && keccak256(output) == keccak256(${bytesLiteral(receipt.output)})` : '!ok',
    ...readings.map(
      ({ getter, args, after }) =>
        `ask(${token}, ${bytesLiteral(encodeCall(signatures[getter], ...args))}) == ${after}`,
    ),
  ];
  const test = [
    `(bool ok, bytes memory output) = attempt(${addressLiteral(last.from)}, ${token}, 0, ${bytesLiteral(encodeCall(signatures[seen.method], ...last.args))});`,
  ];
  return {
    steps: [
      ...historyOf(sandbox),
      compared ? { ...line, outcome: `${line.outcome}, where ${compared.action} ${compared.outcome}` } : line,
    ],
    values: readings.map(({ getter, args, before, after }) => ({
      name: getterText(sandbox, getter, args),
      before: numberText(before),
      after: numberText(after),
    })),
    replayed: true,
    foundryTest: UNSEEN_BY_TEST.includes(flaw)
      ? undefined
      : foundryTest({ title: flaw.title, setUp: world.actions, test, holds: `!(${repeats.join(' && ')})` }),
  };
}
