import { createCipheriv, createDecipheriv, createHash, randomBytes } from 'node:crypto';
import type { Host } from '#functions/integrations/host.ts';
import { getEngagements } from '#functions/store/engagements.ts';
import { approvals, broughtTokens, projectsClearedFor } from '#functions/store/source-permits.ts';
import { SEALING_KEY } from '#shared/contracts/resources.ts';
import { Refusal } from '#shared/domain/common/refusal.ts';
import { isAdmin, may } from '#shared/domain/people/access.ts';
import type { Principal } from '#shared/domain/people/people.ts';
import { placeOf, repositoryId } from '#shared/domain/sources/repository.ts';
import { platforms, rootOf, type SourceRef } from '#shared/domain/sources/source.ts';

const TOKEN_LIFE_MS = 86_400_000;
const CIPHER = 'aes-256-gcm';

export const mayApprove = (user: Principal) => isAdmin(user) || user.leadOf.length > 0;

const permitOf = ({ email }: Principal, source: SourceRef) => ({ repository: repositoryId(source), email });

async function liveToken(host: Host, user: Principal, source: SourceRef) {
  const token = await broughtTokens.get(host, permitOf(user, source));
  return token && token.expires > Date.now() ? token : undefined;
}

/** Whether `user` may attach a private repository: through a project of theirs, their token, or approval. */
export async function isEntitled(host: Host, user: Principal, source: SourceRef): Promise<boolean> {
  if (mayApprove(user) || (await approvals.get(host, permitOf(user, source)))) return true;
  if (await liveToken(host, user, source)) return true;
  const cleared = await getEngagements(host, await projectsClearedFor(host, repositoryId(source)));
  return cleared.some((holder) => may(user, 'view', holder));
}

/** The same words for a private repository as for a missing one, so that they don't give it away. */
export function accessNeeded(source: SourceRef): Refusal {
  const { platform } = source;
  const reason =
    platform === 'upload'
      ? `sources: ${rootOf(source)} belongs to no project that you can see`
      : `${platforms[platform].label} has no public repository ${placeOf(source).path}. If it is private, ` +
        'give a token of your own that can read it, or ask a lead or admin to approve you';
  return new Refusal(403, reason, { needs: 'access', sid: rootOf(source) });
}

async function sealingKey(host: Host): Promise<Buffer> {
  const secret = await host.secrets.get('sources', SEALING_KEY);
  if (!secret) throw new Error(`The secret ${SEALING_KEY} is not set`);
  return createHash('sha256').update(secret).digest();
}

/** The write that keeps a token, which has been seen to read `source`, until its fetch needs it. */
export async function keepToken(host: Host, user: Principal, source: SourceRef, token: string) {
  const nonce = randomBytes(12);
  const cipher = createCipheriv(CIPHER, await sealingKey(host), nonce);
  const text = Buffer.concat([cipher.update(token), cipher.final()]);
  const sealed = Buffer.concat([nonce, cipher.getAuthTag(), text]).toString('base64');
  return broughtTokens.put({ ...permitOf(user, source), sealed, expires: Date.now() + TOKEN_LIFE_MS });
}

export const forgetToken = (user: Principal, source: SourceRef) =>
  broughtTokens.remove(permitOf(user, source));

export async function tokenOf(host: Host, user: Principal, source: SourceRef): Promise<string | undefined> {
  const kept = await liveToken(host, user, source);
  if (!kept) return undefined;
  const sealed = Buffer.from(kept.sealed, 'base64');
  const decipher = createDecipheriv(CIPHER, await sealingKey(host), sealed.subarray(0, 12));
  decipher.setAuthTag(sealed.subarray(12, 28));
  try {
    return Buffer.concat([decipher.update(sealed.subarray(28)), decipher.final()]).toString();
  } catch {
    // The key has been replaced since.
    return undefined;
  }
}

/** A token is for one server. A submodule on any other never sees it. */
export const shareServer = (a: SourceRef, b: SourceRef) =>
  a.platform === b.platform && placeOf(a).server === placeOf(b).server;
