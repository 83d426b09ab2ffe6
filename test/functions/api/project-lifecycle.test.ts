import { describe, expect, test } from 'vitest';
import { queryRows } from '#functions/store/reads.ts';
import { buckets } from '#shared/contracts/resources.ts';
import { useAssay } from '#test/support/assay.ts';
import { at, everyPage, refusal, smallRepository } from '#test/support/samples.ts';
import { runnerOf, scriptedLauncher } from '#test/support/scripted-runner.ts';

const launcher = scriptedLauncher();

/** Every partition that has ever been written to, so that a test can look for leftovers without a scan. */
const written = new Map();
function recording(db) {
  return {
    send(command) {
      for (const { Put } of command.input.TransactItems ?? []) {
        if (Put)
          written.set(`${Put.TableName} ${Put.Item.pk.S}`, [
            Put.TableName.replace(/-dev$/, ''),
            Put.Item.pk.S,
          ]);
      }
      return db.send(command);
    },
  };
}
const assay = useAssay({ intercept: (host) => ({ ...host, launcher, db: recording(host.db) }) });

async function workedProject(fields) {
  const { pid } = await assay.createProject({ client: 'Acme', ...fields });
  const { sid } = await assay.upload(pid, smallRepository());
  const finding = await assay.auditor.post(`/api/finding/${pid}/create`, {
    title: 'Flaw',
    locations: [at(`${sid}/contracts/Vault.sol`, 8)],
    origin: { type: 'paste' },
  });
  await assay.reviewer.patch(`/api/finding/${pid}/${finding.fid}/update`, {
    review: { 'reviewer@example.com': 'approved' },
  });
  await assay.auditor.patch(`/api/project/${pid}/scope/update`, {
    files: { [`${sid}/test/Vault.t.sol`]: { selected: true } },
  });
  await assay.auditor.patch(`/api/project/${pid}/update`, { status: 'ongoing' });
  await assay.auditor.post(`/api/report/${pid}/version/create`, {});
  return { pid, sid, finding };
}

describe('a fork', () => {
  test('copies details, sources, scope and findings, but no reviews, versions or stamps', async () => {
    const { pid, sid, finding } = await workedProject();
    const baseProject = await assay.reviewer.get(`/api/project/${pid}`);
    const fork = await assay.reviewer.post(`/api/project/${pid}/fork`, {
      baseProject,
      newProject: { ...baseProject, name: 'Second look' },
    });

    expect(fork).toMatchObject({
      name: 'Second look',
      client: 'Acme',
      status: 'scheduled',
      forkedFrom: pid,
      loc: 8,
      sources: [{ sid }],
      creator: 'reviewer@example.com',
    });
    expect(fork.pid).not.toBe(pid);
    expect([fork.ongoing, fork.busy]).toEqual([undefined, undefined]);
    const copies = await assay.reviewer.get(`/api/finding/${fork.pid}/list`);
    expect(copies).toMatchObject([
      { pid: fork.pid, title: 'Flaw', locations: finding.locations, origin: { type: 'paste' } },
    ]);
    expect(copies[0].review).toEqual({});
    expect(await assay.reviewer.get(`/api/report/${fork.pid}/version/list`)).toEqual([]);
  });

  test('names its original only to those who can open that', async () => {
    const { pid } = await assay.createProject();
    const newProject = { assignees: ['auditor@example.com', 'outsider@example.com'] };
    const fork = await assay.admin.post(`/api/project/${pid}/fork`, { newProject });
    const path = `/api/project/${fork.pid}`;
    expect((await assay.auditor.get(path)).forkedFrom).toBe(pid);
    const replies = [
      await assay.outsider.patch(`${path}/update`, { name: 'Ours' }),
      await assay.outsider.post(`/api/report/${fork.pid}/version/create`, {}),
    ];
    for (const read of [path, '/api/project/list', `/api/report/${fork.pid}/version/1`])
      replies.push(await assay.outsider.get(read));
    for (const reply of replies.map((one) => JSON.stringify(one))) {
      expect(reply).toContain(fork.pid);
      expect(reply).not.toContain(pid);
    }
  });

  test('of many findings is finished by the worker', async () => {
    const { pid } = await assay.createProject();
    await assay.auditor.post(
      `/api/finding/${pid}/create`,
      Array.from({ length: 1100 }, (_, index) => ({ title: `F${index}` })),
    );
    const fork = await assay.admin.post(`/api/project/${pid}/fork`, {});
    await assay.idle();
    expect((await assay.admin.get(`/api/project/${fork.pid}`)).busy).toBeUndefined();
    expect(await everyPage(assay.admin, `/api/finding/${fork.pid}/list`)).toHaveLength(1100);
  });

  test("cannot make a client's project a template, which all staff could read", async () => {
    const { pid } = await assay.createProject();
    expect(
      await assay.reviewer.send('POST', `/api/project/${pid}/fork`, { newProject: { kind: 'template' } }),
    ).toMatchObject(refusal(400, 'kind'));
  });

  test('is open to a member on the allow-list', async () => {
    const { pid } = await assay.createProject({ assignees: ['auditor2@example.com'] });
    expect(await assay.auditor2.send('POST', `/api/project/${pid}/fork`, {})).toMatchObject(
      refusal(403, 'Unauthorized'),
    );
    await assay.admin.patch('/api/admin/user/auditor2@example.com/update', { mayFork: true });
    expect((await assay.auditor2.post(`/api/project/${pid}/fork`, {})).name).toBe('Audit (fork)');
  });
});

describe('deleting', () => {
  const remove = (pid) => assay.admin.delete(`/api/project/${pid}/delete`);

  async function tracesOf(pid) {
    const traces = [];
    for (const [table, pk] of written.values()) {
      for await (const { row } of queryRows(assay.host, table, { pk }))
        if (JSON.stringify(row).includes(pid)) traces.push(`${table} ${pk}`);
    }
    for (const bucket of buckets) {
      for (const key of await assay.host.blobs.list(bucket, '')) {
        if (key.includes(pid) || Buffer.from(await assay.host.blobs.get(bucket, key)).includes(pid))
          traces.push(`${bucket} ${key}`);
      }
    }
    return traces;
  }

  test('is soft at first, and then removes everything under the project', async () => {
    const { pid } = await workedProject({ notes: 'n'.repeat(50_000) });
    await assay.auditor.post(`/api/project/${pid}/todo/create`, { title: 'Do' });
    const [{ tid }] = await assay.auditor.post('/api/task/schedule', {
      pid,
      taskRequests: [{ checkId: 'cloc' }],
    });
    await assay.idle();
    const runner = runnerOf(assay, launcher.launches.at(-1));
    await runner.log(tid, 0, ['Counting']);
    await runner.finish(tid, { findings: [] });

    expect(await remove(pid)).toMatchObject({ status: 'deleted', deleted: expect.any(Number) });
    expect(await assay.auditor.get(`/api/finding/${pid}/list`)).toHaveLength(1);
    expect(new Set((await tracesOf(pid)).map((trace) => trace.split(' ')[0])).size).toBeGreaterThanOrEqual(9);

    await remove(pid);
    expect(await assay.admin.send('GET', `/api/project/${pid}`)).toMatchObject(
      refusal(404, 'Project Unknown'),
    );
    await assay.idle();
    // Only the note that has the sweep look under this pid again.
    expect(await tracesOf(pid)).toEqual(['projects purges']);
    expect((await assay.admin.get('/api/log/activity/firm'))[0]).toMatchObject({
      action: 'delete',
      title: 'Audit',
      user: 'admin@example.com',
    });
  });

  test('makes it read-only for everyone, until a super-admin restores it', async () => {
    const { pid, sid, finding } = await workedProject();
    const [{ tid }] = await assay.auditor.post('/api/task/schedule', {
      pid,
      taskRequests: [{ checkId: 'cloc' }],
    });
    const deleted = await remove(pid);
    const writes = [
      ['PATCH', `/api/project/${pid}/update`, { notes: 'Late' }],
      [
        'PATCH',
        `/api/project/${pid}/update`,
        { files: { [`${sid}/test/Vault.t.sol`]: { selected: false } } },
      ],
      ['POST', `/api/project/${pid}/todo/create`, { title: 'Late' }],
      ['POST', `/api/finding/${pid}/create`, [{ title: 'Late' }]],
      ['PATCH', `/api/finding/${pid}/${finding.fid}/update`, { notes: 'Late' }],
      ['PATCH', `/api/report/${pid}/update`, { summary: 'Late' }],
      ['POST', `/api/report/${pid}/version/1/signoff`, {}],
      ['POST', `/api/comment/${pid}/create`, { text: 'Late' }],
      ['POST', '/api/fv-result/create', { pid }],
      ['POST', '/api/task/schedule', { pid, taskRequests: [{ checkId: 'cloc' }] }],
    ];
    for (const write of writes) {
      for (const by of ['reviewer', 'admin'])
        expect(await assay[by].send(...write), write[1]).toMatchObject(refusal(400, 'is deleted'));
      expect((await assay.outsider.send(...write)).status).toBe(403);
    }
    expect(await assay.auditor.get(`/api/project/${pid}`)).toEqual(deleted);
    expect(await assay.auditor.post(`/api/task/${tid}/cancel`)).toMatchObject([{ canceled: true }]);

    await assay.admin.post(`/api/project/${pid}/override`, { status: 'ongoing', reason: 'A slip' });
    for (const write of writes) expect((await assay.reviewer.send(...write)).status, write[1]).toBe(200);
  });

  test('leaves a source that a fork still holds', async () => {
    const { pid, sid } = await workedProject();
    await assay.admin.post(`/api/project/${pid}/fork`, {});
    await remove(pid);
    await remove(pid);
    await assay.idle();
    expect(await assay.auditor.get(`/api/source/${sid}?request=read&file=README.md`)).toMatchObject({
      content: '# Vault\n',
    });
  });

  test('does only what the caller meant, when they say which', async () => {
    const { pid } = await assay.createProject();
    const send = (permanent) =>
      assay.admin.send('DELETE', `/api/project/${pid}/delete?permanent=${permanent}`);
    expect((await send(true)).status).toBe(409);
    await send(false);
    await send(false);
    expect((await assay.admin.get(`/api/project/${pid}`)).status).toBe('deleted');
  });

  test('spares the finding library', async () => {
    expect(await assay.admin.send('DELETE', '/api/project/preset/delete')).toMatchObject(
      refusal(400, 'library'),
    );
  });
});

describe('templates', () => {
  async function template() {
    const { pid } = await assay.reviewer.post('/api/project/create', { name: 'Standard', kind: 'template' });
    await assay.lead.patch(`/api/report/${pid}/update`, {
      summary: 'Standard summary',
      appendix: 'Standard appendix',
    });
    await assay.lead.post(`/api/finding/${pid}/create`, [
      { title: 'Floating pragma', category: 'language-specific' },
    ]);
    return pid;
  }

  test('are read by all staff, and edited by reviewers, leads and admins', async () => {
    for (const pid of [await template(), 'preset']) {
      expect((await assay.outsider.get(`/api/project/${pid}`)).kind).toBe('template');
      expect((await assay.outsider.send('GET', `/api/finding/${pid}/list`)).status).toBe(200);
      expect((await assay.auditor.send('PATCH', `/api/project/${pid}/update`, { notes: 'x' })).status).toBe(
        403,
      );
      expect((await assay.auditor.send('POST', `/api/finding/${pid}/create`, [{ title: 'x' }])).status).toBe(
        403,
      );
      expect((await assay.reviewer.send('POST', `/api/finding/${pid}/create`, [{ title: 'x' }])).status).toBe(
        200,
      );
    }
    expect(
      await assay.auditor.send('POST', '/api/project/create', { name: 'T', kind: 'template' }),
    ).toMatchObject(refusal(403, 'kind'));
  });

  test('fill empty report texts and add their findings, once', async () => {
    const templatePid = await template();
    const { pid } = await assay.createProject();
    await assay.auditor.patch(`/api/report/${pid}/update`, { summary: 'Our own' });
    for (const templates of [[templatePid], [], [templatePid]])
      await assay.auditor.patch(`/api/project/${pid}/update`, { templates });

    expect(await assay.auditor.get(`/api/report/${pid}`)).toMatchObject({
      summary: 'Our own',
      appendix: 'Standard appendix',
    });
    expect(await assay.auditor.get(`/api/finding/${pid}/list`)).toMatchObject([
      { title: 'Floating pragma', severity: 'info', origin: { type: 'template', pid: templatePid } },
    ]);
  });

  test("never copy from someone's project", async () => {
    const secret = await workedProject();
    const { pid } = await assay.outsider.post('/api/project/create', {
      name: 'Mine',
      templates: [secret.pid, 'missing'],
    });
    expect(await assay.outsider.get(`/api/finding/${pid}/list`)).toEqual([]);
  });
});
