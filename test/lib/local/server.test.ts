import { once } from 'node:events';
import { mkdir, writeFile } from 'node:fs/promises';
import { request } from 'node:http';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { beforeAll, expect, test } from 'vitest';
import { routerFor } from '#lib/local/routes.ts';
import { useAssay } from '#test/support/assay.ts';
import { refusal } from '#test/support/samples.ts';

const assay = useAssay();

beforeAll(async () => {
  await mkdir(join(assay.folder, 'web/assets'), { recursive: true });
  await writeFile(join(assay.folder, 'web/index.html'), 'the app');
  await writeFile(join(assay.folder, 'web/assets/main-1a.js'), 'the script');
});

/** fetch would tidy the path and refuse to set `Host`. */
async function raw(path, headers) {
  const [response] = await once(request(assay.origin, { path, headers }).end(), 'response');
  return { status: response.statusCode, headers: response.headers, body: await text(response) };
}

test("routes with the gateway's precedence", () => {
  const paths = ['/api/a/{rest+}', '/api/{x}/{y}/c', '/api/a/{x}', '/api/a/list'];
  const route = routerFor(paths.map((path) => ({ method: 'GET', path })));
  expect(
    ['/api/a/list', '/api/a/b', '/api/a/b/c', '/api/a/b/d'].map((path) => route('GET', path).contract.path),
  ).toEqual(paths.toReversed());
  expect(route('GET', '/api/a/b/d').pathParameters).toEqual({ p2: 'b/d' });
  expect([route('POST', '/api/a/list'), route('GET', '/api/b')]).toEqual([undefined, undefined]);
});

test('serves the app at every page, and nothing outside its bundle', async () => {
  expect((await raw('/assets/main-1a.js')).body).toBe('the script');
  expect((await raw('/assets/gone.js')).status).toBe(404);
  for (const path of [
    '/',
    '/project/p/code?file=A.sol',
    '/people/a@example.com',
    '/../data/assay.json',
    '/assets/..%2f..%2fdata%2fassay.json',
  ]) {
    expect(await raw(path), path).toMatchObject({
      body: 'the app',
      headers: { 'content-security-policy': expect.stringContaining("script-src 'self'") },
    });
  }
});

test('refuses other hosts and origins, which could otherwise use the picker', async () => {
  expect((await raw('/api/auth/local', { origin: assay.origin })).status).toBe(200);
  expect((await raw('/api/auth/local', { host: 'rebound.example' })).status).toBe(403);
  expect((await raw('/api/auth/local', { origin: 'https://elsewhere.example' })).status).toBe(403);
  expect((await raw('/api/auth/local', { origin: 'http://127.0.0.1:1' })).status).toBe(403);
});

test.each([
  ['an unknown route', 'GET', '/api/nothing', undefined, 404, 'no endpoint'],
  ['a broken path', 'GET', '/api/project/%E0%A4', undefined, 400, 'percent-encoding'],
  ['an endless id', 'GET', `/api/project/${'x'.repeat(3000)}`, undefined, 404, 'pid'],
  [
    'a body just over the limit',
    'POST',
    '/api/project/create',
    ' '.repeat(5 * 2 ** 20 + 1),
    413,
    'limit of 5 MB',
  ],
  [
    'a body far over the limit',
    'POST',
    '/api/project/create',
    ' '.repeat(12 * 2 ** 20),
    413,
    'limit of 5 MB',
  ],
  [
    'a bottomless body',
    'POST',
    '/api/project/create',
    `${'['.repeat(50_000)}${']'.repeat(50_000)}`,
    400,
    'Nested deeper',
  ],
])('refuses %s', async (_, method, path, body, status, reason) => {
  expect(await assay.admin.send(method, path, body)).toMatchObject(refusal(status, reason));
});
