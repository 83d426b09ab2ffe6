import { expect, it } from 'vitest';
import { tarGzOf } from '#test/support/archives.ts';
import { useAssay } from '#test/support/assay.ts';
import { reentrantVault } from '#test/support/source-folder.ts';

const assay = useAssay();

/** Uploads each source, runs the checks on them all, and gives each task with its log and results. */
async function checked(sources, checkIds, prepare = async (_pid, _sids) => {}) {
  const { pid } = await assay.createProject();
  const sids = [];
  for (const [index, files] of sources.entries())
    sids.push((await assay.upload(pid, tarGzOf(files), { name: `code-${index}.tar.gz` })).sid);
  await prepare(pid, sids);
  await assay.auditor.post('/api/task/schedule', {
    pid,
    sources: sids,
    taskRequests: checkIds.map((checkId) => ({ checkId })),
  });
  const tasks = {};
  for (const task of await assay.finishedTasks(pid)) {
    const get = (path) => assay.auditor.get(`/api/task/${task.tid}/${path}`);
    tasks[task.checkId] = { ...task, log: await get('logs'), results: (type) => get(`result?type=${type}`) };
  }
  return { sids, tasks };
}

it('compiles a source once for all its checks, and files their results under it', async () => {
  const files = { 'Vault.sol': reentrantVault, 'Broken.sol': 'pragma solidity 0.8.17; import "./Gone.sol";' };
  const { sids, tasks } = await checked([files], ['solidity-rs', 'slither']);
  for (const task of [tasks['solidity-rs'], tasks.slither]) {
    expect(task.status, task.error).toBe('STOPPED');
    const reentrancy = (await task.results('findings')).find(({ swc }) => swc[0] === 'SWC-107');
    expect(reentrancy.locations).toContainEqual(expect.objectContaining({ file: `${sids[0]}/Vault.sol` }));
    const unread = { file: `${sids[0]}/Broken.sol`, reason: expect.stringContaining('Gone.sol') };
    expect(await task.results('warnings')).toEqual([{ ...unread, gap: 'whole' }]);
    expect(await task.results('notAnalysed')).toEqual([unread]);
    expect(task.coverage).toEqual({ inScope: 2, notAnalysed: 1, inPart: 0 });
  }
  const lines = Object.values(tasks).flatMap(({ log }) => log);
  expect(lines.filter((line) => line.startsWith('Compiling'))).toEqual(['Compiling 1 file with solc 0.8.17']);
});

it('fails a check that can analyse nothing, with the cause, and still runs the others on every source', async () => {
  const sources = [{ 'A.sol': 'import "./Gone.sol";' }, { 'main.py': 'print(1)' }];
  const { sids, tasks } = await checked(sources, ['solidity-rs', 'cloc']);
  expect(tasks['solidity-rs']).toMatchObject({
    status: 'FAILED',
    error: expect.stringMatching(/No Solidity file compiles.\nA.sol: /),
  });
  expect((await tasks.cloc.results('cloc')).map(({ file }) => file)).toEqual([
    `${sids[0]}/A.sol`,
    `${sids[1]}/main.py`,
  ]);
});

it('fails a check that passes its memory limit, and that one alone', async () => {
  const { pid } = await assay.createProject();
  await assay.upload(pid, tarGzOf({ 'Big.sol': `address a = 0x${'12'.repeat(20)};\n`.repeat(200_000) }));
  const taskRequests = [
    { checkId: 'unverified-dependency', env: { CHAIN: 'Ethereum', MEMORY_LIMIT: '32' } },
    { checkId: 'cloc' },
  ];
  await assay.auditor.post('/api/task/schedule', { pid, taskRequests });
  const outcomes = (await assay.finishedTasks(pid)).map(({ status, error }) => error ?? status);
  expect(outcomes.sort()).toEqual(['STOPPED', 'The unverified-dependency check passed its memory limit']);
});

it('spends no proofs on a file out of scope, unless it inherits code that is in scope', async () => {
  const proving = (name) => `contract ${name} { function f(uint x) public pure { assert(x >= 0); } }`;
  const files = {
    'Base.sol': `pragma solidity 0.8.17; abstract ${proving('Base')}`,
    'Heir.sol': 'pragma solidity 0.8.17; import "./Base.sol"; contract Heir is Base {}',
    'Other.sol': `pragma solidity 0.8.17; ${proving('Other')}`,
  };
  const { tasks } = await checked([files], ['model-checker'], (pid, [sid]) =>
    assay.auditor.patch(`/api/project/${pid}/scope/update`, {
      files: { [`${sid}/Heir.sol`]: { selected: false }, [`${sid}/Other.sol`]: { selected: false } },
    }),
  );
  const results = await tasks['model-checker'].results('modelCheckerResults');
  expect(results.map(({ contract }) => contract)).toEqual(['Heir']);
});
