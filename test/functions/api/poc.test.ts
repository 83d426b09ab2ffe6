import { join } from 'node:path';
import { beforeAll, describe, expect, it, vi } from 'vitest';
import { pocCommand } from '#lib/cli/poc.ts';
import { tarGzOf } from '#test/support/archives.ts';
import { useAssay } from '#test/support/assay.ts';
import { auditedVault, fixedVault, sweepProof } from '#test/support/foundry-project.ts';
import { folderOf } from '#test/support/source-folder.ts';

const assay = useAssay();

/** Without the client's own suite, which a round would run too. */
const archiveOf = ({ 'test/Vault.t.sol': _, ...files }) => tarGzOf(files);

describe.runIf(process.platform === 'linux')("a finding's proof of concept", () => {
  let [pid, from, fid] = [];
  const path = () => `/api/finding/${pid}/${fid}`;
  const outcomes = async () =>
    (await assay.auditor.get(path())).pocRuns?.map(({ sid, outcome }) => [sid, outcome]);
  const schedule = () =>
    assay.auditor.post('/api/task/schedule', {
      pid,
      taskRequests: [{ checkId: 'proof-of-concept', env: { FINDINGS: fid } }],
    });

  beforeAll(async () => {
    ({ pid } = await assay.createProject());
    ({ sid: from } = await assay.upload(pid, archiveOf(auditedVault)));
    const locations = [{ file: `${from}/src/Vault.sol`, start: 11, end: 14 }];
    ({ fid } = await assay.auditor.post(`/api/finding/${pid}/create`, { title: 'Anyone sweeps', locations }));
  });

  it("offers the client's set-up to start from, to those on the project", async () => {
    const url = `/api/project/${pid}/poc/set-ups?source=${from}`;
    expect(await assay.auditor.get(url)).toEqual([
      {
        kind: 'test',
        contract: 'Base',
        path: 'test/Base.sol',
        importPath: 'test/Base.sol',
        pragma: 'solidity 0.8.17',
        hasSetUp: true,
      },
    ]);
    expect((await assay.auditor.send('GET', url.replace(from, '$/github/other/secret/abc'))).status).toBe(
      400,
    );
  });

  it('is attached and run by `assay poc`, and has its logs and a trace that leads to the code', async () => {
    const printed = vi.spyOn(console, 'log').mockImplementation(() => {});
    vi.spyOn(console, 'error').mockImplementation(() => {});
    // As an editor on Windows may save it.
    const saved = Buffer.from(`\ufeff${sweepProof.replaceAll('\n', '\r\n')}`, 'utf16le');
    const file = join(folderOf({ 'Sweep.t.sol': saved }), 'Sweep.t.sol');
    const remote = ['--project', pid, '--url', assay.origin, '--token', assay.auditor.token];
    await pocCommand.parseAsync([file, '--finding', fid, ...remote], { from: 'user' });
    expect(printed.mock.lastCall[0]).toMatch(/^The thief has it all\n\nReproduced at \w{7}$/);
    vi.restoreAllMocks();
    const [{ tid }] = await assay.finishedTasks(pid);
    expect(await outcomes()).toEqual([[from, 'reproduced']]);
    const [{ logs, trace }] = await assay.reviewer.get(`/api/task/${tid}/result`);
    expect(logs).toEqual(['The thief has it all']);
    const sweep = trace.findIndex(({ text }) => text.startsWith('Vault::sweep('));
    expect(trace.slice(sweep, sweep + 2)).toMatchObject([
      { depth: 1, kind: 'call', at: { file: `${from}/src/Vault.sol`, line: 11 } },
      { depth: 2, kind: 'event', text: expect.stringContaining('emit Paid(') },
    ]);
  });

  it("can't be given a verdict by hand, nor be resolved without a reason while it reproduces", async () => {
    await assay.auditor.patch(`${path()}/update`, { pocRuns: [] });
    const refused = await assay.auditor.send('PATCH', `${path()}/update`, { status: 'resolved' });
    expect(refused).toMatchObject({
      status: 400,
      body: { reason: expect.stringMatching(/still reproduces at \w{7}/) },
    });
    await assay.auditor.patch(`${path()}/update`, { status: 'resolved', reason: 'The vault was retired' });
    await assay.auditor.patch(`${path()}/update`, { status: 'pending' });
  });

  it('runs again in a fix round, and sees a fix in another file', async () => {
    const { sid: to } = await assay.upload(pid, archiveOf(fixedVault));
    await assay.auditor.post(`/api/project/${pid}/round/create`, { from, to });
    await assay.idle();
    await assay.finishedTasks(pid);
    expect((await assay.auditor.get(`/api/project/${pid}/round/1`)).findings[0].change).toBe('untouched');
    expect(await outcomes()).toEqual([
      [from, 'reproduced'],
      [to, 'not-reproduced'],
    ]);
    const resolved = await assay.auditor.patch(`${path()}/update`, { status: 'resolved' });
    expect(resolved.pocRuns[1].reason).toBe('Not the owner');
  });

  it('loses its verdicts when it is edited, and takes none from a run of the earlier code', async () => {
    const [{ tid }] = await schedule();
    await expect
      .poll(async () => (await assay.auditor.get(`/api/task/${tid}`)).started, { timeout: 60_000 })
      .toBeDefined();
    await assay.auditor.patch(`${path()}/update`, { poc: `${sweepProof}// Edited\n` });
    await assay.finishedTasks(pid);
    expect(await outcomes()).toBeUndefined();
  });
});
