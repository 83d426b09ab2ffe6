import { once } from 'node:events';
import { createServer } from 'node:http';
import { text } from 'node:stream/consumers';
import { expect, onTestFinished, test } from 'vitest';
import { gatewaySockets } from '#functions/integrations/gateway-sockets.ts';

test("posts to API Gateway's connections, and tells one that is gone from a failure", async () => {
  const calls = [];
  const errors = { gone: [410, 'GoneException'], barred: [403, 'ForbiddenException'] };
  const gateway = createServer(async (request, response) => {
    calls.push(`${request.method} ${request.url} ${await text(request)}`);
    const [status = 200, type] = errors[request.url.split('/').at(-1)] ?? [];
    response.writeHead(status, type && { 'x-amzn-errortype': type }).end(type && '{}');
  });
  await once(gateway.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void gateway.close().closeAllConnections());
  const config = { region: 'eu-west-1', credentials: { accessKeyId: 'testing', secretAccessKey: 'testing' } };
  const sockets = gatewaySockets(config, `http://127.0.0.1:${gateway.address().port}/live`);

  expect(await sockets.post('L0SM9cOFvHcCIhw=', '"é"')).toBe(true);
  expect(await sockets.post('gone', '1')).toBe(false);
  await sockets.close('gone');
  await expect(sockets.post('barred', '1')).rejects.toMatchObject({ name: 'ForbiddenException' });
  expect(calls.slice(0, 3)).toEqual([
    'POST /live/@connections/L0SM9cOFvHcCIhw%3D "é"',
    'POST /live/@connections/gone 1',
    'DELETE /live/@connections/gone ',
  ]);
});
