import { existsSync, readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it, onTestFinished, vi } from 'vitest';
import { fetchPackage } from '#functions/engines/toolchain/npm.ts';
import { npmSettings } from '#functions/engines/toolchain/npm-settings.ts';
import { useRegistry } from '#test/support/npm-registry.ts';
import { folderOf } from '#test/support/source-folder.ts';

const fetchSolidity = (name, wanted) => fetchPackage({ name, wanted, keep: /\.sol$/, log: () => {} });

it('unpacks only the plain files asked for, and runs no script', async () => {
  const manifest = JSON.stringify({ scripts: { install: 'touch ran', prepare: 'touch ran' } });
  await useRegistry({
    'math@1.0.0': {
      'package.json': manifest,
      'A.sol': 'a',
      'index.js': '',
      'Link.sol': { symlink: 'A.sol' },
    },
  });
  expect(readdirSync((await fetchSolidity('math', '1.0.0')).folder)).toEqual(['A.sol', 'package.json']);
});

it('takes the newest release in a range, and asks nothing for a version that it has', async () => {
  const { requests } = await useRegistry({ 'math@1.0.0': {}, 'math@1.2.0': {}, 'math@2.0.0': {} });
  expect((await fetchSolidity('math', '^1.0.0')).version).toBe('1.2.0');
  requests.length = 0;
  await fetchSolidity('math', '1.2.0');
  expect(requests).toEqual([]);
});

it.each([
  ['math', 'file:../math'],
  ['math', 'owner/repository'],
  ['math', 'math.tgz'],
  ['../math', '1.0.0'],
])('refuses %s@%s, which is no registry release', async (name, wanted) => {
  const { requests } = await useRegistry({});
  await expect(fetchSolidity(name, wanted)).rejects.toThrow('not a registry release');
  expect(requests).toEqual([]);
});

it('waits before it asks a failing registry again', async () => {
  await useRegistry({ 'math@1.0.0': {} }, { failures: 1 });
  const timers = vi.spyOn(globalThis, 'setTimeout');
  onTestFinished(() => timers.mockRestore());
  expect((await fetchSolidity('math', '^1.0.0')).version).toBe('1.0.0');
  expect(timers.mock.calls.map(([, wait]) => wait)).toContain(1000);
});

it('keeps nothing of a download that fails its checksum', async () => {
  const { published, cache } = await useRegistry({ 'math@1.0.0': { 'A.sol': 'a' }, 'other@1.0.0': {} });
  published[0].tarball = published[1].tarball;
  await expect(fetchSolidity('math', '1.0.0')).rejects.toThrow(/math@1.0.0 could not be fetched.*integrity/i);
  expect(existsSync(join(cache, 'npm/math@1.0.0'))).toBe(false);
});

it("uses the registry and the token in the user's npmrc", async () => {
  const { url, requests, userConfig } = await useRegistry({ '@firm/math@1.0.0': {} });
  vi.stubEnv('npm_config_registry', `${url}/elsewhere`);
  vi.stubEnv('FIRM_TOKEN', 'dummy');
  writeFileSync(
    userConfig,
    `@firm:registry=${url}/\n${url.slice('http:'.length)}/:_authToken=\${FIRM_TOKEN}\n`,
  );
  await fetchSolidity('@firm/math', '1.0.0');
  expect(requests[0]).toEqual({ path: '/@firm/math', authorization: 'Bearer dummy' });
});

it("reads the user's proxy and certificates, and not the working folder's npmrc", async () => {
  const { url, userConfig } = await useRegistry({});
  const folder = folderOf({ 'ca.pem': 'certificate', '.npmrc': 'strict-ssl=false' });
  writeFileSync(userConfig, `https-proxy=${url}\ncafile=${join(folder, 'ca.pem')}\n`);
  const before = process.cwd();
  process.chdir(folder);
  const settings = npmSettings();
  process.chdir(before);
  expect(settings).toMatchObject({ httpsProxy: url, ca: 'certificate', strictSSL: true });
});
