import { randomBytes } from 'node:crypto';
import type { Host } from '#functions/integrations/host.ts';
import { timeOrderedId } from '#functions/store/ids.ts';
import { portalLinks, type StoredLink } from '#functions/store/portal.ts';
import { exists, projects } from '#functions/store/projects.ts';
import { hashOf } from '#functions/store/rows.ts';
import { unauthenticated } from '#shared/domain/common/refusal.ts';
import { isLive } from '#shared/domain/portal/portal.ts';

const PREFIX = 'portal_';

export const isLinkToken = (token: string | undefined): token is string => token?.startsWith(PREFIX) ?? false;

export function issueLink(to: Pick<StoredLink, 'pid' | 'email' | 'name' | 'creator'>, days: number) {
  const [id, secret, created] = [timeOrderedId(), randomBytes(32).toString('base64url'), Date.now()];
  const expires = created + days * 86_400_000;
  const link: StoredLink = { ...to, id, created, expires, secretHash: hashOf(secret), replies: 0, rev: 1 };
  return { link, token: `${PREFIX}${id}.${secret}` };
}

/** A link opens the one project that it was made for, and only while that project stands. */
export async function visitorOf(host: Host, pid: string, token: string) {
  const [, id, secret = ''] = /^portal_([\w-]{1,60})\.([\w-]{43})$/.exec(token) ?? [];
  const [link, project] =
    id && pid.length <= 100
      ? await Promise.all([portalLinks.get(host, { pid, id }), projects.get(host, { pid })])
      : [];
  if (!link || link.secretHash !== hashOf(secret) || !exists(project) || project.status === 'deleted')
    throw unauthenticated('This link is not valid');
  if (!isLive(link))
    throw unauthenticated(link.revoked ? 'This link has been revoked' : 'This link has expired');
  return { link, project };
}
