import { createHmac, randomBytes, timingSafeEqual } from 'node:crypto';
import { readFile } from 'node:fs/promises';
import { type Download, SIGNED_URL_SECONDS } from '#functions/integrations/blobs.ts';
import type { Bucket } from '#shared/contracts/resources.ts';
import { forbidden } from '#shared/domain/common/refusal.ts';
import { type Disk, ifMissing } from './disk.ts';

/** The one request that a signed URL allows. */
export type Ticket = { bucket: Bucket; key: string } & (
  | { method: 'GET'; as?: Download }
  | { method: 'PUT'; size: number }
);

const SECRET_BYTES = 32;

async function loadSecret(path: string, disk: Disk): Promise<Buffer> {
  const stored = await readFile(path).catch(ifMissing);
  // Anyone could sign with an emptied file, and a new secret costs only the last hour's URLs.
  if (stored?.length === SECRET_BYTES) return stored;
  const secret = randomBytes(SECRET_BYTES);
  await disk.write(path, secret);
  return secret;
}

/** Signs tickets with the secret kept at `path`, so that a URL outlives a restart. */
export async function openTickets(path: string, disk: Disk) {
  const secret = await loadSecret(path, disk);
  const signed = (payload: string) =>
    `${payload}.${createHmac('sha256', secret).update(payload).digest('base64url')}`;

  return {
    /** Gives a token that can stand in a URL's path as it is. */
    issue(ticket: Ticket): string {
      const expires = Date.now() + SIGNED_URL_SECONDS * 1000;
      return signed(Buffer.from(JSON.stringify({ ...ticket, expires })).toString('base64url'));
    },

    /** Refuses a token that was altered or has expired. */
    verify(token: string): Ticket & { issued: number } {
      const [payload = ''] = token.split('.');
      const given = Buffer.from(token);
      const expected = Buffer.from(signed(payload));
      if (given.length !== expected.length || !timingSafeEqual(given, expected)) {
        throw forbidden('This link is not valid');
      }
      const ticket: Ticket & { expires: number } = JSON.parse(Buffer.from(payload, 'base64url').toString());
      if (Date.now() >= ticket.expires) throw forbidden('This link has expired');
      return { ...ticket, issued: ticket.expires - SIGNED_URL_SECONDS * 1000 };
    },
  };
}

export type Tickets = Awaited<ReturnType<typeof openTickets>>;
