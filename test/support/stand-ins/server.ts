import { once } from 'node:events';
import { createServer } from 'node:http';
import { text } from 'node:stream/consumers';

export interface Reply {
  status?: number;
  headers?: Record<string, string>;
  json?: unknown;
  body?: string | Buffer;
}

export interface Request {
  url: URL;
  headers: Record<string, string>;
  token?: string;
  body: string;
}

/** A reply in place of the real one, or `cut`, which sends half of the real one and drops the connection. */
export type Fault = Reply | 'cut';

/** A server on a free loopback port that keeps its `requests`, and can be told to fail. */
export async function standIn(answer: (request: Request) => Reply | undefined) {
  const requests: Request[] = [];
  const faults: { path: RegExp; fault: Fault; times: number }[] = [];

  const server = createServer(async (incoming, response) => {
    const { url = '', headers } = incoming;
    const request = {
      body: await text(incoming).catch(() => ''),
      url: new URL(url, origin),
      headers,
      token: headers.authorization?.replace(/^Bearer /, ''),
    };
    requests.push(request);
    const due = faults.find(({ path, times }) => times > 0 && path.test(url));
    if (due) due.times -= 1;
    const reply = (due?.fault !== 'cut' && due?.fault) ||
      answer(request) || { status: 404, json: { message: 'Not Found' } };
    const body = Buffer.from(reply.body ?? JSON.stringify(reply.json ?? {}));
    response.writeHead(reply.status ?? 200, { ...reply.headers, 'content-length': body.length });
    if (due?.fault === 'cut') response.write(body.subarray(0, body.length >> 1), () => response.destroy());
    else response.end(body);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const origin = `http://127.0.0.1:${server.address().port}`;

  return {
    origin,
    requests,
    /** The next `times` requests whose path and query match get `fault`. */
    fail: (path: RegExp, fault: Fault, times = 1) => void faults.push({ path, fault, times }),
    /** Listens again at the same address, after `close`. */
    reopen: () => once(server.listen(Number(new URL(origin).port), '127.0.0.1'), 'listening'),
    async close() {
      server.close();
      server.closeAllConnections();
      await once(server, 'close');
    },
  };
}
