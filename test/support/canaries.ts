import { once } from 'node:events';
import { chmodSync, existsSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { onTestFinished, vi } from 'vitest';
import { folderOf } from './source-folder.ts';

export const SECRET = 'canary-4711';

/** What a sandbox must keep out of reach, for one test: a file, a variable, and a chain's node on loopback. */
export async function canaries() {
  const folder = folderOf({ secret: SECRET });
  chmodSync(folder, 0o700);
  // This one is handed on to the processes that fetch packages.
  vi.stubEnv('PIP_CANARY', SECRET);
  let connections = 0;
  const node = createServer((_, response) => response.end('{"jsonrpc":"2.0","id":0,"result":"0x01"}'));
  node.on('connection', () => connections++).listen(0, '127.0.0.1');
  await once(node, 'listening');
  onTestFinished(() => {
    node.close();
    vi.unstubAllEnvs();
  });
  return {
    secret: join(folder, 'secret'),
    mark: join(folder, 'mark'),
    port: node.address().port,
    touched: () => ({ connections, marked: existsSync(join(folder, 'mark')) }),
  };
}
