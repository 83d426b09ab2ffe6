import { expect, test } from 'vitest';
import { contentOf } from '#functions/engines/similarity/libraries/packages.ts';
import { checkPath } from '#lib/cli/check-run.ts';
import { tarGzOf } from '#test/support/archives.ts';
import { useAssay } from '#test/support/assay.ts';
import { forkName, forkOf } from '#test/support/forks.ts';
import { FLAW, fixedStaking, staking } from '#test/support/similar-code.ts';
import { folderOf } from '#test/support/source-folder.ts';

const assay = useAssay();

test('without a server, a renamed and reformatted fork on another compiler ranks its original first', async () => {
  const { texts } = await contentOf({ name: '@uniswap/v2-core', version: '1.0.1' }, () => {});
  const fork = folderOf(Object.fromEntries([...texts].map(([path, text]) => [path, forkOf(text, '0.5.17')])));
  const [{ similarProjects }, { cloc2 }] = await checkPath(['assaysec-check', 'cloc2'], fork, {});

  const [first] = similarProjects;
  expect(first).toMatchObject({ kind: 'library', name: '@uniswap/v2-core' });
  const pair = first.contracts.find(({ name }) => name === forkName('UniswapV2Pair'));
  expect(pair.match).toBe('UniswapV2Pair');
  expect(pair.similarity).toBeGreaterThan(0.95);
  expect(pair.functions[0].match.code).toContain('function swap(');
  expect(cloc2.find(({ file }) => file === 'contracts/UniswapV2Pair.sol').newRanges).toEqual([
    { start: 1, end: 1 },
  ]);
}, 900_000);

test("an imported incident's flaw is raised in a fork on another compiler, and not in a fixed one", async () => {
  async function run(pid, checkId) {
    await assay.auditor.post('/api/task/schedule', { pid, taskRequests: [{ checkId, autoadd: true }] });
    const [task] = await assay.finishedTasks(pid);
    expect(task.error).toBeUndefined();
  }
  const { pid: incident } = await assay.createProject({ type: 'incident' });
  const { sid } = await assay.upload(incident, tarGzOf({ 'Staking.sol': staking }));
  const locations = [{ file: `${sid}/Staking.sol`, ...FLAW }];
  const { fid } = await assay.auditor.post(`/api/finding/${incident}/create`, {
    title: 'Reentrancy',
    locations,
  });
  await assay.auditor.patch(`/api/project/${incident}/update`, { incidentFid: fid });
  await run(incident, 'project-import');

  const { pid } = await assay.createProject();
  await assay.upload(
    pid,
    tarGzOf({ 'Fork.sol': forkOf(staking, '^0.8.30'), 'Fixed.sol': forkOf(fixedStaking, '^0.8.30') }),
  );
  await run(pid, 'assaysec-check');
  expect(await assay.auditor.get(`/api/finding/${pid}/list`)).toMatchObject([
    { rule: 'hacked-code', locations: [{ file: expect.stringMatching(/\/Fork\.sol$/) }] },
  ]);
}, 900_000);
