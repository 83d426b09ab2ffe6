import { z } from 'zod';
import { parsed } from '#functions/engines/solidity/compile/tree.ts';
import { groupBy } from '#shared/domain/common/figures.ts';
import { truncate } from '#shared/domain/common/format.ts';
import type { ClientTest } from '#shared/domain/pocs/suite.ts';
import type { ForgeProject, Plan } from './plan.ts';
import { exactly, type Forge, isSetUp, MAX_REASON_LENGTH, type TestResult, testResults } from './run.ts';
import { sourceName } from './stage.ts';

const REFUSED_NAME =
  'Forge no longer runs tests named testFail…, so this says nothing of the code. Rewrite it with vm.expectRevert.';

/** What a test wanted that the sandbox withholds, if that is why it failed. */
export function withheldFrom({ files }: Plan, reason: string): string | undefined {
  if (/\bvm\.(\w*Fork|rpc\w*|eth_\w+|transact): /.test(reason)) return 'It needs a chain';
  if (/\bvm\.env\w+: .*not found/.test(reason)) return 'It needs an environment variable';
  if (/\bvm\.(ffi|tryFfi): /.test(reason)) return 'It runs another program';
  // Such a suite is run with --fork-url. An address with many zeros is one that a test made up.
  const address = /call to non-contract address (0x(?![\da-f]*0{8})[\da-f]{40})/i.exec(reason)?.[1];
  return address && files.some(({ content }) => content.includes(address)) ? 'It needs a chain' : undefined;
}

/** Why a test failed, with the arguments that the fuzzer found. */
export function failureText(result: TestResult): string {
  const { reason, counterexample, signature } = result;
  const cause = `${isSetUp(result) ? `${signature} failed: ` : ''}${reason || 'It reverted, or an assertion failed'}`;
  const args = counterexample?.Single?.args;
  return truncate(args ? `${cause}, with the arguments ${args}` : cause, MAX_REASON_LENGTH);
}

function verdictOf(plan: Plan, result: TestResult): Pick<ClientTest, 'status' | 'reason'> {
  if (result.status === 'Success') return { status: 'passed' };
  if (result.status === 'Skipped') return { status: 'skipped', reason: result.reason ?? 'It skips itself.' };
  if (isRefused(result)) return { status: 'skipped', reason: REFUSED_NAME };
  const withheld = withheldFrom(plan, result.reason ?? '');
  return withheld
    ? { status: 'skipped', reason: `${withheld}, which the sandbox does not allow. ${failureText(result)}` }
    : { status: 'failed', reason: failureText(result) };
}

const isRefused = ({ signature, reason }: TestResult) =>
  signature.startsWith('testFail') && Boolean(reason?.includes('has been removed'));

const Listing = z.record(z.string(), z.record(z.string(), z.array(z.string())));

/** Each test of a contract whose set-up failed takes that verdict. */
async function spreadOverTests(forge: Forge, results: TestResult[]) {
  const lines = results.some(isSetUp) ? await forge.run('test', '--list', '--json') : [];
  const refused = new Set(
    results.filter(isRefused).map((result) => idOf({ ...result, signature: nameIn(result.signature) })),
  );
  const listing = Listing.safeParse(parsed(lines.at(-1) ?? '')).data ?? {};
  return results.flatMap((result) => {
    const listed = isSetUp(result) && listing[result.staged]?.[result.contract];
    const signatures = listed
      ? [...new Set(listed)].filter((name) => !refused.has(idOf({ ...result, signature: name })))
      : [result.signature];
    return signatures.map((signature) => ({ result, signature }));
  });
}

const idOf = ({ staged, contract, signature }: TestResult) => `${staged}:${contract}.${signature}`;

/** Only with traces does forge say that a bare revert came from calling an address without code. */
async function withBareRevertsExplained(forge: Forge, results: TestResult[]): Promise<TestResult[]> {
  const bare = results.filter(({ reason, kind }) => reason === 'EvmError: Revert' && !kind.Invariant);
  if (bare.length === 0) return results;
  const contracts = ['--match-contract', exactly(bare.map(({ contract }) => contract))];
  const tests = bare.some(isSetUp)
    ? ['--no-match-test', '^(testFail|invariant)']
    : ['--match-test', exactly(bare.map(({ signature }) => nameIn(signature)))];
  const traced = await testResults(forge, '-vvv', ...contracts, ...tests);
  const reasons = new Map(traced.map((result) => [idOf(result), result.reason]));
  return results.map((result) =>
    bare.includes(result) ? { ...result, reason: reasons.get(idOf(result)) ?? result.reason } : result,
  );
}

const nameIn = (signature: string) => signature.replace(/\(.*/, '');

/** Runs the client's tests, and gives each one's verdict. */
export async function runSuite(project: ForgeProject, forge: Forge): Promise<ClientTest[]> {
  const first = await testResults(forge);
  // One testFail… makes forge pass over every other test of its contract.
  const passedOver = first.filter(isRefused).map(({ contract }) => contract);
  const rest =
    passedOver.length > 0
      ? await testResults(forge, '--match-contract', exactly(passedOver), '--no-match-test', '^testFail')
      : [];
  const results = [...new Map([...first, ...rest].map((result) => [idOf(result), result])).values()];
  const listed = await spreadOverTests(forge, await withBareRevertsExplained(forge, results));
  const namesakes = groupBy(listed, ({ result, signature }) =>
    idOf({ ...result, signature: nameIn(signature) }),
  );
  return [...namesakes]
    .sort(([a], [b]) => a.localeCompare(b, 'en'))
    .flatMap(([, tests]) =>
      tests.map(({ result, signature }) => ({
        file: sourceName(project, result.staged),
        contract: result.contract,
        name: tests.length > 1 ? signature : nameIn(signature),
        ...verdictOf(forge.plan, result),
      })),
    );
}
