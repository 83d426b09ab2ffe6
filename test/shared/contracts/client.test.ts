import { once } from 'node:events';
import { createServer } from 'node:http';
import { expect, test } from 'vitest';
import { createClient, urlOf } from '#shared/contracts/client.ts';
import { projectApi } from '#shared/contracts/project.ts';
import { NoResponse } from '#shared/domain/common/refusal.ts';

test('drops empty query parameters, sorts the rest and escapes the path', () => {
  const url = urlOf(projectApi.get, {
    params: { pid: 'a/b?' },
    query: { limit: 2, cursor: null, fields: ['x'] },
  });
  expect(url).toBe('/api/project/a%2Fb%3F?fields=%5B%22x%22%5D&limit=2');
});

/** What a proxy in front of Assay might answer. */
async function failureOf(contentType, body, { close = false } = {}) {
  const server = createServer((_, response) =>
    response.writeHead(502, { 'content-type': contentType }).end(body),
  );
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const client = createClient({ baseUrl: `http://127.0.0.1:${server.address().port}`, token: () => 't' });
  if (close) server.on('connection', (socket) => socket.destroy());
  return client
    .call(projectApi.list)
    .catch((error) => error)
    .finally(() => server.close());
}

test.each(['reason', 'errMsg', 'error', 'err', 'message'])(
  'takes the reason of a failure from "%s"',
  async (field) => {
    expect(await failureOf('application/json', JSON.stringify({ [field]: 'Why' }))).toMatchObject({
      status: 502,
      message: 'Why',
    });
  },
);

test('never shows an HTML body as the reason', async () => {
  expect((await failureOf('text/html', '<h1>Oops</h1>')).message).toBe('Bad Gateway');
});

test('treats no response as 404 "No Response"', async () => {
  const error = await failureOf('', '', { close: true });
  expect(error).toBeInstanceOf(NoResponse);
  expect(error).toMatchObject({ status: 404, message: 'No Response' });
});
