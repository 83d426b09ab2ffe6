import { join } from 'node:path';
import { z } from 'zod';
import type { Host } from '#functions/integrations/host.ts';
import { migrate } from '#functions/services/installation/migrate.ts';
import { admitFirstAdmin, firstAdminIn, setUpFirm } from '#functions/services/installation/set-up.ts';
import { keepUnlessPurged } from '#functions/store/fences.ts';
import type { OidcClient } from '#shared/contracts/environment.ts';
import { oidcClientIn, outsideUrlsIn } from '#shared/contracts/environment.ts';
import { DEFAULT_STAGE } from '#shared/contracts/resources.ts';
import { workers } from '#shared/contracts/workers.ts';
import { Refusal } from '#shared/domain/common/refusal.ts';
import { BLOB_PATH, openBlobs } from './blobs.ts';
import { childReader, childRenderer } from './children.ts';
import { openTables } from './data-folder.ts';
import type { LocalDynamo } from './dynamo/index.ts';
import { serveApi } from './gateway.ts';
import { childLauncher } from './launcher.ts';
import { mailboxMailer } from './mailer.ts';
import { type LocalQueues, openQueues } from './queues.ts';
import { openSecrets } from './secrets.ts';
import { listen, type Responder } from './server.ts';
import { serveSite } from './site.ts';
import { smtpMailerIn } from './smtp-mailer.ts';
import { openSockets } from './sockets.ts';
import { runWorker, startWorkers } from './workers.ts';

/** The address at which a proxy on this machine serves Assay to others, if there is one. */
function publicOriginIn({ ASSAY_ORIGIN }: NodeJS.ProcessEnv, oidc: OidcClient | undefined) {
  if (!ASSAY_ORIGIN) return undefined;
  if (!oidc) {
    throw new Error(
      'ASSAY_ORIGIN needs a sign-in provider, since the picker has no passwords. Set ASSAY_OIDC_ISSUER and ASSAY_OIDC_CLIENT_ID',
    );
  }
  if (!z.url({ protocol: /^https$/ }).safeParse(ASSAY_ORIGIN).success)
    throw new Error('ASSAY_ORIGIN must be an https:// address');
  return new URL(ASSAY_ORIGIN).origin;
}

export interface LocalOptions {
  port: number;
  dataFolder: string;
  webFolder: string;
  /** Holds the secrets, and the addresses of outside services. */
  environment?: NodeJS.ProcessEnv;
  /** What the picker calls a new folder's super-admin. */
  adminName?: string;
  /** Stands between the handlers and the host's parts. Tests inject faults here. */
  intercept?: (host: Host) => Host;
}

export interface LocalAssay {
  origin: string;
  host: Host;
  queues: LocalQueues;
  /** Every row of a table, as an operator scans a stage's. */
  rows: LocalDynamo['rows'];
  /** Whether this start set the data folder up. */
  isNew: boolean;
  close(): Promise<void>;
}

/** Starts all of Assay in this process: tables, blobs, queues, workers, the API and the site. */
export async function startLocalAssay({
  port,
  dataFolder,
  webFolder,
  environment = process.env,
  adminName = 'Ada Moreno',
  intercept,
}: LocalOptions): Promise<LocalAssay> {
  const closers: (() => Promise<unknown>)[] = [];
  const opened = <Part extends { close(): Promise<void> }>(part: Part): Part => {
    closers.unshift(part.close);
    return part;
  };
  let closing: Promise<unknown> | undefined;
  async function close(): Promise<void> {
    closing ??= closers.reduce<Promise<unknown>>(
      (earlier, closePart) => earlier.then(closePart),
      Promise.resolve(),
    );
    await closing;
  }

  try {
    // The port comes first, so that a busy one leaves no half-made data folder behind.
    let respond: Responder = () => Promise.reject(new Refusal(503, 'Assay is starting or stopping'));
    const unavailable = respond;
    const oidc = oidcClientIn(environment);
    const firstAdmin = oidc ? firstAdminIn(environment) : { email: 'admin@example.com', name: adminName };
    const publicOrigin = publicOriginIn(environment, oidc);
    const server = opened(
      await listen(port, (request, response) => respond(request, response), publicOrigin),
    );
    const origin = publicOrigin ?? server.origin;

    const tables = opened(await openTables(dataFolder));
    const blobs = await openBlobs({
      folder: join(dataFolder, 'blobs'),
      origin: () => origin,
      vetUpload: (...upload) => keepUnlessPurged(parts, ...upload),
    });
    const { render } = opened(childRenderer());
    const { readImport } = opened(childReader());
    const queues = opened(await openQueues(join(dataFolder, 'queues')));
    const launcher = opened(
      childLauncher({
        apiUrl: server.origin,
        onStopped: (event) => runWorker(host, workers.trackRunner, event),
      }),
    );
    const secrets = await openSecrets(dataFolder, environment);
    const outside = outsideUrlsIn(environment);
    const live = opened(openSockets((worker, event) => runWorker(host, worker, event)));
    const parts: Host = {
      stage: DEFAULT_STAGE,
      db: live.streaming(tables.client),
      scrub: tables.scrub,
      blobs,
      queues,
      launcher,
      mailer: smtpMailerIn(environment) ?? mailboxMailer(() => parts),
      sockets: live.sockets,
      origin,
      render,
      readImport,
      secrets,
      outside,
      oidc,
      hasPicker: !oidc,
    };
    const host = intercept?.(parts) ?? parts;

    await migrate(host);
    const isNew = await setUpFirm(host, firstAdmin);
    if (oidc) await admitFirstAdmin(host, firstAdmin);
    closers.unshift(startWorkers(host, queues));

    server.acceptSockets(live.upgrade);
    const underWay = new Set<Promise<void>>();
    respond = (request, response) => {
      if (request.url?.startsWith(BLOB_PATH)) return blobs.serve(request, response);
      if (!request.url?.startsWith('/api/')) return serveSite(webFolder, request, response);
      const call = serveApi(host, request, response).finally(() => underWay.delete(call));
      underWay.add(call);
      return call;
    };
    closers.unshift(() => {
      respond = unavailable;
      return Promise.allSettled(underWay);
    });
    return { origin: server.origin, host, queues, rows: tables.rows, isNew, close };
  } catch (error) {
    await close();
    throw error;
  }
}
