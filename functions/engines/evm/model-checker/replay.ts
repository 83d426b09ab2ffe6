import {
  type AbiType,
  arrayOf,
  encode,
  encodeEntry,
  revertReason,
  type Value,
} from '#functions/engines/evm/chain/abi.ts';
import { bytesOfHex } from '#functions/engines/evm/chain/bytes.ts';
import { addressText, callText } from '#functions/engines/evm/chain/call-text.ts';
import type { Receipt } from '#functions/engines/evm/chain/chain.ts';
import { DeployFailed, deploy } from '#functions/engines/evm/chain/deploy.ts';
import { addressLiteral, bytesLiteral, foundryTest } from '#functions/engines/evm/chain/foundry.ts';
import { bitsOf } from '#functions/engines/evm/chain/guesses.ts';
import { Random } from '#functions/engines/evm/chain/random.ts';
import { type Action, DEPLOYER, ETHER, World } from '#functions/engines/evm/chain/world.ts';
import type { Artifact } from '#functions/engines/solidity/compile/artifact.ts';
import type { Counterexample } from '#shared/domain/proofs/proof.ts';
import type { Transaction } from './trace.ts';

const SEQUENCES = 1500;
const SEQUENCE_LENGTH = 16;
const CALLERS = new Map([
  [DEPLOYER, 'deployer'],
  [0xa11cen, 'alice'],
  [0xb0b00n, 'bob'],
]);
const DAY = 86_400n;

/** A contract on an EVM, compiled so that only one assert can fail. */
interface Stage {
  world: World;
  address: bigint;
  setUp: Counterexample['steps'];
}

const failsAssert = ({ ok, output }: Receipt) => !ok && revertReason(output) === 'panic 0x1';

function lineOf({ names }: World, { entry, args, from = DEPLOYER, value }: Transaction, contract = '') {
  const named = entry.type === 'constructor' ? { ...entry, name: `new ${contract}` } : entry;
  return { caller: addressText(from, names), action: callText(named, args, names, value) };
}

/** Gives a transaction the ether and the time that it needs. */
function prepare(world: World, { from = DEPLOYER, value, wait = 0n }: Transaction): void {
  if (wait > 0n) world.act({ kind: 'wait', seconds: wait });
  if (value) world.act({ kind: 'fund', address: from, value });
}

const actionOf = (to: bigint, { entry, args, from = DEPLOYER, value }: Transaction) =>
  ({ kind: 'call', from, to, value, data: encodeEntry(entry, args) }) satisfies Action;

/** The calls up to the first that fails the assert, and the actions before that one. */
function failing({ world, address }: Stage, calls: Transaction[]) {
  const snapshot = world.chain.snapshot();
  const count =
    1 +
    calls.findIndex((call) => {
      prepare(world, call);
      return failsAssert(world.act(actionOf(address, call)));
    });
  const actions = count > 0 ? [...world.actions] : [];
  world.chain.revert(snapshot);
  return count > 0 ? { calls: calls.slice(0, count), actions } : undefined;
}

/** Drops every call that the failure doesn't need, and tells the rest. */
function counterexampleOf(stage: Stage, calls: Transaction[], title: string): Counterexample | undefined {
  let found = failing(stage, calls);
  for (let index = calls.length - 2; found && index >= 0; index--)
    if (index < found.calls.length - 1) found = failing(stage, found.calls.toSpliced(index, 1)) ?? found;
  const last = found?.calls.at(-1);
  if (!found || !last) return undefined;
  const { from, to, value = 0n, data } = actionOf(stage.address, last);
  const test = [
    `(bool ok, bytes memory output) = attempt(${addressLiteral(from)}, ${addressLiteral(to)}, ${value}, ${bytesLiteral(data)});`,
  ];
  const holds = 'ok || keccak256(output) != keccak256(abi.encodeWithSignature("Panic(uint256)", 1))';
  const steps = found.calls.flatMap((call) => [
    ...(call.wait ? [{ action: `${call.wait} seconds pass` }] : []),
    { ...lineOf(stage.world, call), outcome: call === last ? 'fails the assert' : undefined },
  ]);
  return {
    steps: [...stage.setUp, ...steps],
    values: [],
    replayed: true,
    foundryTest: foundryTest({ title, setUp: found.actions, test, holds }),
  };
}

/** Runs the SMTChecker's trace on an EVM. Its clock starts where it likes, so only the gaps between calls are kept. */
export function replay(artifact: Artifact, trace: Transaction[], title: string): Counterexample | undefined {
  const [creation, ...calls] = trace;
  if (!creation || artifact.creation.links.length > 0) return undefined;
  const world = new World();
  prepare(world, creation);
  const { entry, args, from = DEPLOYER, value } = creation;
  const code = bytesOfHex(artifact.creation.hex);
  const created = world.act({
    kind: 'create',
    from,
    value,
    code,
    args: encode(entry.inputs, args),
    source: artifact.id,
  });
  const first = lineOf(world, creation, artifact.name);
  if (failsAssert(created))
    return { steps: [{ ...first, outcome: 'fails the assert' }], values: [], replayed: true };
  let time = creation.timestamp;
  const timed = calls.map((call) => {
    const wait = call.timestamp !== undefined && time !== undefined ? call.timestamp - time : 0n;
    time = call.timestamp ?? time;
    return { ...call, wait: wait > 0n ? wait : 0n };
  });
  return created.ok
    ? counterexampleOf({ world, address: created.address, setUp: [first] }, timed, title)
    : undefined;
}

function randomValue(parameter: AbiType, random: Random, numbers: bigint[]): Value {
  const { type, components } = parameter;
  const array = arrayOf(parameter);
  if (array)
    return Array.from({ length: array.length ?? random.below(4) }, () =>
      randomValue(array.element, random, numbers),
    );
  if (components) return components.map((field) => randomValue(field, random, numbers));
  if (type === 'address') return random.pick([...CALLERS.keys(), 0n]);
  if (type === 'bool') return random.bits(1);
  if (type === 'string' || type === 'bytes') return Buffer.alloc(random.below(3), 'a');
  const number = random.pick(numbers) + BigInt(random.below(3) - 1);
  if (type.startsWith('bytes')) return BigInt.asUintN(8, number) << 248n;
  const bits = bitsOf(type);
  return type.startsWith('int')
    ? BigInt.asUintN(256, BigInt.asIntN(bits + 1, number))
    : BigInt.asUintN(bits, number);
}

/** For an assert that solc gave no working trace for: seeded random calls, with the numbers in the source. */
export async function searchForFailure(
  artifact: Artifact,
  artifacts: Artifact[],
  source: string,
  title: string,
  options: { log(line: string): void; deadline: number },
): Promise<Counterexample | undefined> {
  const entries = artifact.abi.filter(({ type }) => ['function', 'fallback', 'receive'].includes(type));
  const deployment = await deploy(artifact, artifacts, { ...options, initializers: [] }).catch((error) => {
    if (!(error instanceof DeployFailed)) throw error;
  });
  // A failure that rests on a made-up dependency says nothing of the real one.
  if (!deployment || deployment.mocks.length > 0 || entries.length === 0) return undefined;
  const { world, address } = deployment;
  for (const [account, name] of CALLERS) world.name(account, name);
  const stage = { world, address, setUp: deployment.setUp.map((call) => lineOf(world, call, artifact.name)) };
  const numbers = [
    0n,
    1n,
    2n,
    100n,
    ETHER,
    ...(source.match(/\b(0x[\da-f]{1,64}|\d{1,78})\b/gi) ?? []).map(BigInt),
  ];
  const random = new Random(1);
  const randomCall = (): Transaction => {
    const entry = random.pick(entries);
    return {
      entry,
      args: entry.inputs.map((input) => randomValue(input, random, numbers)),
      from: random.pick([...CALLERS.keys()]),
      value: entry.stateMutability === 'payable' ? random.pick(numbers) % (1000n * ETHER) : 0n,
      wait: random.chance(0.05) ? random.pick([DAY, 365n * DAY]) : 0n,
    };
  };
  for (let run = 0; run < SEQUENCES && Date.now() < options.deadline; run++) {
    const found = counterexampleOf(stage, Array.from({ length: SEQUENCE_LENGTH }, randomCall), title);
    if (found) return found;
  }
  return undefined;
}
