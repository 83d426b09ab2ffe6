import { handle } from '#functions/middleware/endpoint.ts';
import { logged } from '#functions/store/activity.ts';
import { commit, retrying } from '#functions/store/commit.ts';
import { portalLinks } from '#functions/store/portal.ts';
import { publishingApi } from '#shared/contracts/portal.ts';
import { notFound } from '#shared/domain/common/refusal.ts';

export const handler = handle(publishingApi.revokeLink, ({ host, user, params }) =>
  retrying(async () => {
    const link = await portalLinks.get(host, params);
    if (!link) throw notFound('This project has no such link');
    if (link.revoked) return link;
    const revoked = { ...link, revoked: Date.now(), rev: link.rev + 1 };
    await commit(host, [
      portalLinks.save(revoked),
      logged({ pid: link.pid, user: user.email, type: 'portal', action: 'delete', title: link.email }),
    ]);
    return revoked;
  }),
);
