import type { Attempt } from '#shared/contracts/client.ts';
import type { Endpoint } from '#shared/contracts/endpoint.ts';

// Every POST carries an Idempotency-Key. The same request, sent while the first has had no answer, is a second press
// and gets the same key. The keys are kept in the tab's storage, so that also holds after a reload.

const PREFIX = 'assay.unanswered.';
/** Any later, the same request is meant anew: a version that is made an hour on has other content. */
const SECOND_PRESS_MS = 10 * 60_000;

/** What the page sends by itself. It says nothing of what the user meant. */
const isBackground = ({ id }: Endpoint) =>
  ['activity/push', 'reading/update', 'draft/sync', 'draft/edit'].includes(id);

interface Unanswered {
  key: string;
  sent: number;
}

const read = (name: string): Unanswered | undefined =>
  JSON.parse(sessionStorage.getItem(name) ?? 'null') ?? undefined;

/** The request itself holds clients' text, so only its digest is kept. */
async function nameOf(request: string): Promise<string> {
  const digest = await crypto.subtle.digest('SHA-256', new TextEncoder().encode(request));
  return PREFIX + btoa(String.fromCharCode(...new Uint8Array(digest)));
}

/** Forgets the requests that were sent before one that has now changed something. */
function forgetBefore(time: number): void {
  for (const name of Object.keys(sessionStorage))
    if (name.startsWith(PREFIX) && (read(name)?.sent ?? 0) < time) sessionStorage.removeItem(name);
}

export async function attempt(contract: Endpoint, request: string): Promise<Attempt> {
  if (contract.method === 'GET') return {};
  if (isBackground(contract)) return contract.method === 'POST' ? { key: crypto.randomUUID() } : {};
  const sent = Date.now();
  if (contract.method !== 'POST') return { answered: (ok) => ok && forgetBefore(sent) };

  const name = await nameOf(request);
  const earlier = read(name);
  const key = earlier && earlier.sent + SECOND_PRESS_MS > sent ? earlier.key : crypto.randomUUID();
  sessionStorage.setItem(name, JSON.stringify({ key, sent }));
  return {
    key,
    answered(ok) {
      sessionStorage.removeItem(name);
      // "Publish", "Withdraw", "Publish" is three requests, even if the first had no answer.
      if (ok && contract.grants.some((grant) => grant.startsWith('write:'))) forgetBefore(sent);
    },
  };
}
