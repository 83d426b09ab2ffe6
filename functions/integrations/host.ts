import type { DynamoDBClient } from '@aws-sdk/client-dynamodb';
import type { ReadImport } from '#functions/engines/formats/import/read-to-json.ts';
import type { Render } from '#functions/engines/reports/render.ts';
import type { OidcClient, OutsideUrls } from '#shared/contracts/environment.ts';
import type { Blobs } from './blobs.ts';
import type { Launcher } from './launcher.ts';
import type { Mailer } from './mailer.ts';
import type { Queues } from './queues.ts';
import type { Secrets } from './secrets.ts';
import type { Sockets } from './sockets.ts';

/** All that handlers know of where they run. The local host passes its own in Lambda's `context`. */
export interface Host {
  /** The environment's name, which ends every table's name. */
  stage: string;
  db: Pick<DynamoDBClient, 'send'>;
  blobs: Blobs;
  queues: Queues;
  launcher: Launcher;
  mailer: Mailer;
  sockets: Sockets;
  /** The site's address, without a final slash. */
  readonly origin: string;
  /** While set, changes owe no mail or other delivery. The demo firm is made so. */
  muted?: boolean;
  /** Where handlers share one thread, reports are rendered away from it. A Lambda renders in its own. */
  render?: Render;
  /** The same for a file of findings, which can take many seconds to parse. */
  readImport?: ReadImport;
  secrets: Secrets;
  outside: OutsideUrls;
  /** On AWS, only the functions that sign people in are told it. */
  oidc?: OidcClient;
  /** One machine without a provider, where people sign in without a password. */
  hasPicker?: boolean;
  /** A backup may read the tables while people work, and may hold their saves back. */
  backedUpLive?: boolean;
  /** Rewrites the tables' files without the rows that were deleted or replaced, where they would linger. */
  scrub?: () => Promise<void>;
  /** When this request or piece of work began. A purge stops the writes of whatever began before it. */
  started?: number;
}

/** A copy with `parts` changed. A spread would read `origin` and `outside`, which most functions never need. */
export const hostWith = <Parts extends object>(host: Host, parts: Parts): Host & Parts =>
  Object.defineProperties({} as Host & Parts, {
    ...Object.getOwnPropertyDescriptors(host),
    ...Object.getOwnPropertyDescriptors(parts),
  });
