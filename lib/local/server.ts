import { once } from 'node:events';
import { createServer, IncomingMessage, type Server, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import type { Duplex } from 'node:stream';
import { logger } from '#functions/integrations/logger.ts';
import { securityHeaders } from '#lib/security-headers.ts';
import { LIVE_PATH } from '#shared/contracts/live.ts';
import { forbidden, Refusal } from '#shared/domain/common/refusal.ts';

/** The picker has no passwords and the server no TLS, so other machines come only through a proxy. */
const LOOPBACK = '127.0.0.1';

/** API Gateway's limit on the request line and headers together. */
const HEADER_BYTES = 10_240;

export type Responder = (request: IncomingMessage, response: ServerResponse) => Promise<void>;

/** Keeps other web sites out: by `Host` against DNS rebinding, and by `Origin` against their scripts and forms. */
function checkSender({ headers: { host = '', origin } }: IncomingMessage, publicOrigin?: string): void {
  if (publicOrigin && new URL(publicOrigin).host === host.toLowerCase()) {
    if (origin !== undefined && origin !== publicOrigin) throw forbidden('Assay answers only its own pages');
    return;
  }
  if (!/^(127\.0\.0\.1|localhost)(:\d+)?$/i.test(host))
    throw forbidden(`Assay answers only at ${LOOPBACK} and localhost`);
  if (origin !== undefined && origin !== `http://${host}`)
    throw forbidden('Assay answers only its own pages');
}

function answerWith(error: unknown, response: ServerResponse): void {
  if (!(error instanceof Refusal)) logger.error('Request failed', { error });
  if (response.headersSent) return void response.destroy();
  const { status, message } =
    error instanceof Refusal ? error : { status: 500, message: 'Assay failed. The log has the cause' };
  response
    .writeHead(status, { 'content-type': 'application/json; charset=utf-8' })
    .end(JSON.stringify({ reason: message }));
}

function listenError({ code, message }: NodeJS.ErrnoException, port: number): Error {
  const advice = 'Choose another with --port, or take any free one with --port 0';
  if (code === 'EADDRINUSE') return new Error(`Port ${port} is in use by another program. ${advice}`);
  return new Error(code === 'EACCES' ? `You may not listen on port ${port}. ${advice}` : message);
}

type Upgrader = (request: IncomingMessage, stream: Duplex, head: Buffer) => void;

export interface Listening {
  origin: string;
  /** Hands over the live channel's WebSockets from now on. */
  acceptSockets(upgrade: Upgrader): void;
  close(): Promise<void>;
}

async function close(server: Server): Promise<void> {
  const closed = once(server.close(), 'close');
  const impatient = setTimeout(() => server.closeAllConnections(), 2000);
  await closed.finally(() => clearTimeout(impatient));
}

/** Java's client and `curl --http2` offer `Upgrade: h2c` with ordinary calls, which must stay ordinary. */
class Request extends IncomingMessage {
  private offersUpgrade = false;
  set upgrade(offered: boolean) {
    this.offersUpgrade = offered;
  }
  get upgrade() {
    return this.offersUpgrade && this.url === LIVE_PATH;
  }
}

export async function listen(port: number, respond: Responder, publicOrigin?: string): Promise<Listening> {
  // No request timeout: a 500 MB upload may be slow.
  const server = createServer({
    IncomingMessage: Request,
    maxHeaderSize: HEADER_BYTES,
    requestTimeout: 0,
    keepAliveTimeout: 120_000,
  });
  await once(server.listen(port, LOOPBACK), 'listening').catch((error) => {
    throw listenError(error, port);
  });
  const origin = `http://${LOOPBACK}:${(server.address() as AddressInfo).port}`;
  const headers = new Map(Object.entries(securityHeaders([])));

  server.on('request', async (request, response) => {
    try {
      response.setHeaders(headers);
      checkSender(request, publicOrigin);
      // Signed blob URLs name one origin, so the app must run on that one.
      const isPageOnAlias =
        request.headers['sec-fetch-mode'] === 'navigate' && /^localhost/i.test(request.headers.host ?? '');
      if (isPageOnAlias) response.writeHead(307, { location: origin + request.url }).end();
      else await respond(request, response);
    } catch (error) {
      answerWith(error, response);
    }
  });
  let upgrader: Upgrader | undefined;
  server.on('upgrade', (request, stream, head) => {
    try {
      checkSender(request, publicOrigin);
      if (!upgrader) throw new Refusal(503, 'Assay is starting');
      upgrader(request, stream, head);
    } catch {
      stream.destroy();
    }
  });
  const acceptSockets = (upgrade: Upgrader) => {
    upgrader = upgrade;
  };
  return { origin, acceptSockets, close: () => close(server) };
}
