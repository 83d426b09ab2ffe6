import { handle } from '#functions/middleware/endpoint.ts';
import { logged } from '#functions/store/activity.ts';
import { commit, retrying } from '#functions/store/commit.ts';
import { enqueue } from '#functions/store/outbox.ts';
import { rebuilds } from '#functions/store/stats.ts';
import { statsApi } from '#shared/contracts/stats.ts';

/** A rebuild under way is replaced: its next step finds another `rev`, and stops. */
export const handler = handle(statsApi.rebuild, ({ host, user }) =>
  retrying(async () => {
    const rev = ((await rebuilds.get(host, {}))?.rev ?? 0) + 1;
    const rebuild = { startedBy: user.email, started: Date.now(), recounted: 0, walk: 0, rev };
    await commit(host, [
      rebuilds.save(rebuild),
      logged({ user: user.email, type: 'settings', action: 'rebuild', title: 'the statistics' }),
      enqueue('stats', { step: rev }),
    ]);
    return rebuild;
  }),
);
