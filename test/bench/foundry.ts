// `foundry PROJECT[=PROOF.t.sol,...]...`: Assay against plain offline forge, on checkouts that have their libraries.
// Plain forge runs their tests with no sandbox. The two run side by side, so that both meet the same load.
import { execFile } from 'node:child_process';
import { cp, mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { basename, join } from 'node:path';
import { lendCompilers, setUpForge } from '#functions/engines/evm/forge/install.ts';
import { forgeProject, plansFor, solidityIn } from '#functions/engines/evm/forge/plan.ts';
import { fetchCompiler } from '#functions/engines/solidity/compile/solc.ts';
import { listFolder } from '#lib/cli/archive-folder.ts';
import { checkIds } from '#shared/catalogue/checks.ts';
import { startServer } from '#test/e2e/support/server.ts';
import { held } from './support/figures.ts';

const ASSAY = join(import.meta.dirname, '../../dist/assay.js');
const quiet = () => {};

async function timed(program, args, options = {}) {
  const started = performance.now();
  const output = await new Promise((resolve) =>
    execFile(program, args, { maxBuffer: 2 ** 30, ...options }, (_, stdout, stderr) =>
      resolve(stdout || stderr),
    ),
  );
  return { output, seconds: (performance.now() - started) / 1000 };
}

/** A copy of a project, and a way to run forge there with the compilers that Assay uses. */
async function plainForge(root, home) {
  const files = (await listFolder(root)).files.map(({ path }) => path);
  const project = forgeProject({ root, files, log: quiet }, '.');
  const { value: plan } = await plansFor(project, solidityIn(project, 'test')).next();
  await lendCompilers(
    home,
    await Promise.all(plan.compilers.map((version) => fetchCompiler(version, quiet))),
  );
  const [cwd, forge] = [join(home, 'project'), await setUpForge(quiet)];
  await cp(root, cwd, { recursive: true });
  return {
    cwd,
    test: (...args) => timed(forge, ['test', '--offline', ...args], { cwd, env: { HOME: home } }),
  };
}

const ratioOf = (own, plain, most) =>
  `${own.seconds.toFixed(1)} s against ${plain.seconds.toFixed(1)} s: ${held(own.seconds / plain.seconds, most)}`;

async function compareSuite(root, forge) {
  const [plain, own] = await Promise.all([
    forge.test('--json'),
    timed(process.execPath, [ASSAY, 'check', 'foundry-tests', root, '--format', 'json']),
  ]);
  const { tests } = JSON.parse(own.output).results[0];
  const counts = { same: 0, 'skipped with a reason where forge fails them': 0, different: 0 };
  for (const [id, { test_results }] of Object.entries(JSON.parse(plain.output.trim().split('\n').at(-1)))) {
    for (const [signature, { status }] of Object.entries(test_results)) {
      const isIt = ({ name }) =>
        [name, signature].includes('setUp()') || `${signature}(`.startsWith(`${name}(`);
      const ours = tests.find((test) => `${test.file}:${test.contract}` === id && isIt(test))?.status;
      const theirs = { Success: 'passed', Failure: 'failed', Skipped: 'skipped' }[status];
      const [same, excused, different] = Object.keys(counts);
      counts[ours === theirs ? same : ours === 'skipped' && theirs === 'failed' ? excused : different]++;
    }
  }
  if (counts.different > 0) process.exitCode = 1;
  const verdicts = Object.entries(counts).map(([what, count]) => `${count} ${what}`);
  console.log(`  ${tests.length} tests listed. Of forge's verdicts: ${verdicts.join(', ')}`);
  console.log(`  Suite: ${ratioOf(own, plain, 1.3)}`);
}

/** From an edit to the verdict: `assay poc` against a server, and forge with the cache that the suite left. */
async function compareProofs(root, forge, proofs) {
  const server = await startServer();
  try {
    const post = async (path, body, token, method = 'POST') =>
      (
        await fetch(server.url + path, {
          method,
          headers: token ? { authorization: `Bearer ${token}` } : {},
          body: JSON.stringify(body),
        })
      ).json();
    const { token } = await post('/api/auth/local', { email: 'admin@example.com' });
    await post('/api/firm/update', { pausedChecks: checkIds }, token, 'PATCH');
    const { pid } = await post('/api/project/create', { name: 'Benchmark' }, token);
    const remote = ['--project', pid, '--url', server.url, '--token', token];
    await timed(process.execPath, [ASSAY, 'push', root, ...remote]);
    const file = join(forge.cwd, 'test/Proof.t.sol');
    for (const proof of proofs) {
      const { fid } = await post(`/api/finding/${pid}/create`, { title: basename(proof) }, token);
      await cp(proof, file);
      const [plain, own] = await Promise.all([
        forge.test('--match-path', 'test/Proof.t.sol', '-vvvv'),
        timed(process.execPath, [ASSAY, 'poc', file, '--finding', fid, ...remote]),
      ]);
      console.log(
        `  ${basename(proof)}: ${ratioOf(own, plain, 1.5)}. ${own.output.trim().split('\n').at(-1)}`,
      );
    }
  } finally {
    await server.close();
  }
}

for (const argument of process.argv.slice(2)) {
  const [root, proofs] = argument.split('=');
  const home = await mkdtemp(join(tmpdir(), 'assay-bench-'));
  try {
    console.log(basename(root));
    const forge = await plainForge(root, home);
    await compareSuite(root, forge);
    if (proofs) await compareProofs(root, forge, proofs.split(','));
  } finally {
    await rm(home, { recursive: true, force: true });
  }
}
