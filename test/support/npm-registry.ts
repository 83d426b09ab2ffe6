import { createHash } from 'node:crypto';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { onTestFinished, vi } from 'vitest';
import { tarGzOf } from './archives.ts';
import { folderOf } from './source-folder.ts';

/**
 * Stands in for npm until the test ends, with an empty cache and none of the user's settings. `releases`
 * holds each package's files under "name@version". The first `failures` requests get a 503.
 */
export async function useRegistry(releases, { failures = 0 } = {}) {
  const requests = [];
  const published = Object.entries(releases).map(([spec, files], index) => {
    const [, name, version] = /^(.+)@(.+)$/.exec(spec);
    const all = { 'package.json': JSON.stringify({ name, version }), ...files };
    const tarball = tarGzOf(Object.entries(all).map(([path, content]) => [`package/${path}`, content]));
    const integrity = `sha512-${createHash('sha512').update(tarball).digest('base64')}`;
    return { name, version, tarball, integrity, path: `/-/${index}.tgz` };
  });
  const server = createServer((request, response) => {
    const path = decodeURIComponent(request.url);
    requests.push({ path, authorization: request.headers.authorization });
    if (requests.length <= failures) return response.writeHead(503).end();
    const versions = published
      .filter(({ name }) => path === `/${name}`)
      .map(({ name, version, integrity, path: file }) => [
        version,
        { name, version, dist: { integrity, tarball: url + file } },
      ]);
    const packument =
      versions.length > 0 && JSON.stringify({ name: path.slice(1), versions: Object.fromEntries(versions) });
    const body = published.find((release) => release.path === path)?.tarball ?? packument;
    response.writeHead(body ? 200 : 404, { 'cache-control': 'no-store' }).end(body || '{}');
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const url = `http://127.0.0.1:${server.address().port}`;
  const cache = folderOf();
  for (const name of Object.keys(process.env))
    if (/^npm_config_|_proxy$/i.test(name)) vi.stubEnv(name, undefined);
  vi.stubEnv('ASSAY_CACHE', cache);
  vi.stubEnv('npm_config_userconfig', join(cache, 'npmrc'));
  vi.stubEnv('npm_config_globalconfig', join(cache, 'global-npmrc'));
  vi.stubEnv('npm_config_registry', url);
  onTestFinished(() => {
    vi.unstubAllEnvs();
    server.close().closeAllConnections();
  });
  return { url, cache, requests, published, userConfig: join(cache, 'npmrc') };
}
