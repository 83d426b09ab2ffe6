import type { AbiEntry, AbiParameter, Artifact } from '#functions/engines/solidity/compile/artifact.ts';
import { encode, encodeEntry, revertReason, type Value } from './abi.ts';
import { bytesOfAddress, bytesOfHex } from './bytes.ts';
import type { Chain } from './chain.ts';
import type { Tracer } from './frame.ts';
import { guesser, PLAIN_GUESSES } from './guesses.ts';
import { FIRST_OUTSIDE_ADDRESS, Surroundings } from './surroundings.ts';
import type { Uniswap } from './uniswap.ts';
import { DEPLOYER, ETHER, STAGEHAND, World } from './world.ts';

const MAX_GUESSES = 150;
const MAX_SIBLING_DEPTH = 2;
/** Where a contract's code is copied to, to stand for a proxy in front of it. */
const PROXY = 0xc0de00n;

/** A call that set a contract up, with the arguments that were guessed for it. */
export interface SetUpCall {
  entry: AbiEntry;
  args: Value[];
}

export interface Deployment {
  artifact: Artifact;
  world: World;
  chain: Chain;
  address: bigint;
  /** The constructor, then the initializers that succeeded. */
  setUp: SetUpCall[];
  /** The deployer, and the plain accounts that were given as arguments. */
  insiders: bigint[];
  mocks: bigint[];
  /** The source's other contracts that were given as arguments. */
  siblings: { artifact: Artifact; address: bigint }[];
  uniswap?: Uniswap;
}

export interface DeployOptions {
  log(line: string): void;
  /** Makes the tracer for each chain that is tried. It stays on the one that is returned. */
  tracer?(chain: Chain): Tracer;
  /** The functions to call after the constructor, in place of those named like an initializer. */
  initializers?: AbiEntry[];
  /** Sets Uniswap up even if the code never asks for it. */
  withUniswap?: boolean;
  /**
   * Tries a deployment out; its changes are undone. The contracts that it finds missing are supplied. The best
   * of a few guesses is kept, or the first to score `Infinity`.
   */
  rate?(deployment: Deployment): number;
  /** In epoch milliseconds. */
  deadline?: number;
}

/** No guess got a contract past its constructor. */
export class DeployFailed extends Error {}

export const isWritable = ({ stateMutability }: AbiEntry) => stateMutability.endsWith('payable');

const NO_CONSTRUCTOR: AbiEntry = {
  type: 'constructor',
  name: '',
  inputs: [],
  outputs: [],
  stateMutability: 'nonpayable',
};
const namedInitializers = ({ abi }: Artifact) =>
  abi.filter(
    (entry) => entry.type === 'function' && isWritable(entry) && /^_*init(iali[sz]e\w*)?$/i.test(entry.name),
  );

/** The mock is the better token to test with, as anybody can be given some. */
const looksLikeToken = ({ selectors }: Artifact) =>
  ['(address,address,uint256)', '(address,uint256)', '(address,address)'].every((inputs) =>
    Object.keys(selectors).some((signature) => signature.endsWith(inputs)),
  );

/** Builds one world with one set of guesses. */
async function attempt(
  subject: Artifact,
  artifacts: Artifact[],
  guesses: number,
  around: Surroundings,
  options: DeployOptions,
) {
  const world = new World();
  const { chain } = world;
  chain.tracer = around.watch(world, options.tracer?.(chain));
  const installed = await around.install(world, options.withUniswap);
  const libraries = new Map<string, bigint>();
  const siblings: Deployment['siblings'] = [];
  const given: bigint[] = [];
  const inUnit = artifacts.filter(({ unit }) => unit === subject.unit);
  let depth = 0;

  function addressFor({ name, internalType = '' }: AbiParameter): bigint {
    const type = /^contract (\w+)/.exec(internalType)?.[1];
    const [sibling, ...namesakes] = artifacts.filter(
      (other) => other !== subject && [other.name, `I${other.name}`].includes(type ?? ''),
    );
    if (sibling && namesakes.length === 0 && !looksLikeToken(sibling) && depth < MAX_SIBLING_DEPTH) {
      depth++;
      const { ok, address } = create(sibling, DEPLOYER);
      depth--;
      if (ok) siblings.push({ artifact: sibling, address });
      if (ok) return address;
    }
    const address = FIRST_OUTSIDE_ADDRESS + BigInt(given.length);
    given.push(address);
    world.name(address, name.replace(/^_+|_+$/g, '') || 'account');
    if (type) around.expect(address, 'mock');
    return address;
  }
  const guess = guesser(guesses, chain.block.timestamp, addressFor);

  function create(artifact: Artifact, from: bigint) {
    const code = bytesOfHex(artifact.creation.hex);
    for (const { library, offset } of artifact.creation.links)
      code.set(bytesOfAddress(linked(library)), offset);
    const entry = artifact.abi.find(({ type }) => type === 'constructor') ?? NO_CONSTRUCTOR;
    const args = entry.inputs.map(guess);
    const value = entry.stateMutability === 'payable' && guesses % 2 === 1 ? ETHER : 0n;
    const receipt = world.act({
      kind: 'create',
      from,
      code,
      args: encode(entry.inputs, args),
      value,
      source: artifact.id,
    });
    return { ...receipt, call: { entry, args } };
  }
  function linked(id: string): bigint {
    const library = [...inUnit, ...artifacts].find((artifact) => artifact.id === id);
    if (!library) throw new DeployFailed(`It needs the library ${id}, which has no bytecode`);
    const address = libraries.get(id) ?? create(library, STAGEHAND).address;
    libraries.set(id, address);
    return address;
  }

  world.act({ kind: 'fund', address: DEPLOYER, value: 1_000_000n * ETHER });
  const created = create(subject, DEPLOYER);
  if (!created.ok) return { reason: revertReason(created.output, subject.abi) };

  const wanted = (options.initializers ?? namedInitializers(subject)).map((entry) => ({
    entry,
    args: entry.inputs.map(guess),
  }));
  const initialise = (to: bigint) =>
    wanted.filter(
      ({ entry, args }) =>
        world.act({ kind: 'call', from: DEPLOYER, to, data: encodeEntry(entry, args), note: entry.name }).ok,
    );
  let { address } = created;
  let calls = initialise(address);
  if (calls.length === 0 && wanted.length > 0) {
    // The constructor of an upgradeable contract may have locked its own storage.
    const direct = chain.snapshot();
    world.act({ kind: 'copy code', from: address, to: PROXY, note: 'Fresh storage, as behind a proxy' });
    calls = initialise(PROXY);
    if (calls.length > 0) address = PROXY;
    else chain.revert(direct);
  }
  world.name(address, subject.name);
  for (const sibling of siblings) world.name(sibling.address, sibling.artifact.name);
  for (const mock of installed.mocks) world.name(mock, 'mock');
  const insiders = [DEPLOYER, ...given.filter((account) => chain.codeAt(account).length === 0)];
  const deployment = {
    ...installed,
    artifact: subject,
    world,
    chain,
    address,
    siblings,
    insiders,
    setUp: [created.call, ...calls],
  };
  return { deployment, isInitialised: calls.length > 0 || wanted.length === 0 };
}

/**
 * Deploys a contract that nobody has said how to deploy: it guesses arguments, links libraries, calls
 * initializers, and puts a mock or Uniswap wherever the code looks for another contract.
 */
export async function deploy(
  subject: Artifact,
  artifacts: Artifact[],
  options: DeployOptions,
): Promise<Deployment> {
  const { rate = () => Infinity, deadline = Infinity } = options;
  const around = new Surroundings(options.log);
  const entries = [
    ...subject.abi.filter(({ type }) => type === 'constructor'),
    ...(options.initializers ?? namedInitializers(subject)),
  ];
  const limit = entries.some(({ inputs }) => inputs.length > 0) ? MAX_GUESSES : 2;
  const working: { deployment: Deployment; score: number }[] = [];
  let uninitialised: Deployment | undefined;
  let reason: string | undefined;

  for (let guesses = 0; guesses < limit && Date.now() < deadline; ) {
    const known = around.version;
    const { deployment, isInitialised, ...failure } = await attempt(
      subject,
      artifacts,
      guesses,
      around,
      options,
    );
    let score = 0;
    if (deployment && isInitialised && around.version === known) {
      const snapshot = deployment.chain.snapshot();
      score = rate(deployment);
      deployment.chain.revert(snapshot);
    }
    if (around.version !== known) continue;
    guesses++;
    reason ??= failure.reason;
    if (!isInitialised) uninitialised ??= deployment;
    else working.push({ deployment, score });
    if (score === Infinity || working.length >= (limit > 2 ? PLAIN_GUESSES : 1)) break;
  }
  const best = working.toSorted((a, b) => b.score - a.score)[0]?.deployment ?? uninitialised;
  if (best) return best;
  throw new DeployFailed(
    `Its constructor reverted with every guess at its arguments${reason ? ` (${reason})` : ''}`,
  );
}
