import { readdir, readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { useAssay } from '#test/support/assay.ts';
import { attach, fetchedProject, githubUrl } from '#test/support/fetching.ts';
import { refusal, smallRepository, VAULT } from '#test/support/samples.ts';

const assay = useAssay();
const files = { 'contracts/Vault.sol': VAULT };
const needsAccess = { status: 403, body: { needs: 'access' } };

function push(path, revision) {
  const sha = assay.outside.github.push(path, { files, ...revision });
  return { sha, url: githubUrl(path, sha), sid: `$/github/${path}/${sha}` };
}
const pushPrivate = (path, revision) =>
  push(path, { readers: [assay.outside.github.firmToken], ...revision });
const around = (url, commit) => ({
  files: {
    ...files,
    '.gitmodules': `[submodule "s"]\npath = lib/secret\nurl = ${url}\n`,
    'lib/secret': { commit },
  },
});

test("the firm's token opens a private repository, cached or not, only to those who see it or are approved", async () => {
  const { url, sid } = pushPrivate('client/secret');
  const hidden = await attach(assay.outsider, url);
  const missing = await attach(assay.outsider, url.replace('secret', 'absent'));
  expect(hidden).toMatchObject(needsAccess);
  expect(missing.body.reason.replace('absent', 'secret')).toBe(hidden.body.reason);
  expect(
    await assay.outsider.send('GET', '/api/source/github/client/secret/main?request=commit'),
  ).toMatchObject(needsAccess);

  const approval = { sid, email: 'auditor@example.com' };
  expect(await assay.auditor.send('POST', '/api/source/approve', approval)).toMatchObject(
    refusal(403, 'lead'),
  );
  await assay.lead.post('/api/source/approve', approval);
  const { pid, paths } = await fetchedProject(assay, url);
  expect(await paths()).toEqual(['contracts/Vault.sol']);
  for (const source of [url, sid, sid.replace('client', 'CLIENT')])
    expect(await attach(assay.outsider, source)).toMatchObject(needsAccess);

  await assay.auditor.patch(`/api/project/${pid}/update`, { assignees: ['auditor2@example.com'] });
  const fixed = pushPrivate('client/secret', { files: { 'Fixed.sol': VAULT } });
  expect(await (await fetchedProject(assay, fixed.url, 'auditor2')).paths()).toEqual(['Fixed.sol']);
});

test('approval and sight hold however the letters of its name are cased', async () => {
  const { url, sid } = pushPrivate('Client/Cased');
  await assay.lead.post('/api/source/approve', { sid: sid.toLowerCase(), email: 'auditor@example.com' });
  await fetchedProject(assay, url);
  const read = `/api/source/${sid.toLowerCase()}?request=read&file=contracts/Vault.sol`;
  expect((await assay.auditor.get(read)).content).toBe(VAULT);
  expect((await assay.outsider.send('GET', read)).status).toBe(403);
  const refused = await attach(assay.outsider, url.toLowerCase());
  expect(refused).toMatchObject(needsAccess);
  expect(JSON.stringify(refused.body)).not.toContain('Cased');
});

test('a token of your own opens it too, goes to no other host, and is stored only encrypted', async () => {
  const token = 'brought-token-5f3a9c';
  const { gitlab, github } = assay.outside;
  const library = gitlab.push('libs/open', { files: { 'Open.sol': '' } });
  const { url } = push('client/own', {
    ...around('https://gitlab.com/libs/open', library),
    readers: [token],
  });
  const resolve = (body) => assay.outsider.send('POST', '/api/source/resolve', { url, ...body });
  expect(await resolve()).toMatchObject(needsAccess);
  expect(await resolve({ token: 'expired' })).toMatchObject(refusal(400, 'did not accept the token'));
  expect(await resolve({ token: github.firmToken })).toMatchObject(refusal(400, "can't read client/own"));
  expect(await resolve({ token: 'two\nlines' })).toMatchObject(refusal(400, 'token'));
  expect(await resolve({ token: ` ${token}\n` })).toMatchObject({ status: 200, body: { url } });

  expect(await (await fetchedProject(assay, url, 'outsider')).paths()).toContain('lib/secret/Open.sol');
  expect([...gitlab.requests, ...github.downloads.requests].map((request) => request.token)).not.toContain(
    token,
  );
  expect(await attach(assay.bd, url)).toMatchObject(needsAccess);

  const stored = await readdir(assay.folder, { recursive: true, withFileTypes: true });
  for (const file of stored.filter((entry) => entry.isFile()))
    expect((await readFile(join(file.parentPath, file.name))).includes(token), file.name).toBe(false);
});

test("a public repository can't borrow the firm's token for a private submodule", async () => {
  const { sha } = pushPrivate('client/library');
  const { paths, snapshot } = await fetchedProject(
    assay,
    push('public/lure', around('../../client/library', sha)).url,
    'outsider',
  );
  expect(await paths()).toEqual(['.gitmodules', 'contracts/Vault.sol']);
  expect((await snapshot()).warnings).toEqual([expect.stringContaining('private')]);
});

test('a snapshot with a private submodule is as private as that', async () => {
  const { sha } = pushPrivate('client/inner', { readers: [assay.outside.github.firmToken, 'inner-token'] });
  const { url } = push('public/outer', around('../../client/inner', sha));
  expect(await (await fetchedProject(assay, url, 'lead')).paths()).toContain(
    'lib/secret/contracts/Vault.sol',
  );
  expect(await attach(assay.outsider, url)).toMatchObject(needsAccess);
  await assay.outsider.post('/api/source/resolve', { url, token: 'inner-token' });
  expect((await attach(assay.outsider, url)).status).toBe(200);
});

test('whoever attached a source while it could not be judged loses it when it turns out private', async () => {
  const { url, sid } = pushPrivate('client/early');
  assay.outside.github.fail(/client\/early/, { status: 500 });
  const early = await fetchedProject(assay, url, 'outsider');
  expect(await early.snapshot()).toMatchObject({ status: 'failed', fileCount: 0 });

  expect(await (await fetchedProject(assay, url, 'lead')).paths()).toEqual(['contracts/Vault.sol']);
  expect(await assay.outsider.send('GET', `/api/source/${sid}?request=list`)).toMatchObject(refusal(403));
  expect(await assay.outsider.get(`/api/project/${early.pid}`)).toMatchObject({ sources: [], loc: 0 });
});

test('a lead can approve someone for one upload', async () => {
  const { pid } = await assay.createProject();
  const { sid } = await assay.upload(pid, smallRepository());
  const other = await assay.upload(pid, smallRepository('contract Other {}'));
  await assay.lead.post('/api/source/approve', { sid, email: 'outsider@example.com' });
  expect((await attach(assay.outsider, sid)).body.loc).toBe(7);
  expect(await attach(assay.outsider, other.sid)).toMatchObject(needsAccess);
});
