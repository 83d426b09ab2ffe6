import { createHmac } from 'node:crypto';
import { invalid, RateLimited } from '#shared/domain/common/refusal.ts';

const NAME = 'The client portal';
const TIMEOUT_MS = 15_000;

const keyOf = (secret: string) =>
  secret.startsWith('whsec_') ? Buffer.from(secret.slice(6), 'base64') : secret;

/** Posts an event, signed as Standard Webhooks has it. A repeat keeps its `id`, by which the receiver can drop it. */
export async function postWebhook(
  { url, secret }: { url: string; secret: string },
  id: string,
  event: object,
) {
  if (!/^(https:\/\/|http:\/\/(127\.0\.0\.1|localhost)[:/])/.test(url))
    throw invalid('PORTAL_URL must be an https:// address');
  const [body, timestamp] = [JSON.stringify(event), String(Math.floor(Date.now() / 1000))];
  const signature = createHmac('sha256', keyOf(secret)).update(`${id}.${timestamp}.${body}`).digest('base64');
  const response = await fetch(url, {
    method: 'POST',
    headers: {
      'content-type': 'application/json',
      'webhook-id': id,
      'webhook-timestamp': timestamp,
      'webhook-signature': `v1,${signature}`,
    },
    body,
    redirect: 'manual',
    signal: AbortSignal.timeout(TIMEOUT_MS),
    // Its error may quote the address, which may hold a key.
  }).catch(() => Promise.reject(new Error(`${NAME} could not be reached`)));
  await response.body?.cancel();

  const { ok, status, headers } = response;
  if (ok) return;
  const cause = `${NAME} answered with HTTP ${status}`;
  if (status === 429) throw new RateLimited(cause, Number(headers.get('retry-after')) || 60);
  throw status >= 500 || status === 408 ? new Error(cause) : invalid(cause);
}
