import { handle } from '#functions/middleware/endpoint.ts';
import { startOfRebuild } from '#functions/services/stats/rebuild.ts';
import { logged } from '#functions/store/activity.ts';
import { commit, retrying } from '#functions/store/commit.ts';
import { statsApi } from '#shared/contracts/stats.ts';

export const handler = handle(statsApi.rebuild, ({ host, user }) =>
  retrying(async () => {
    const { rebuild, writes } = await startOfRebuild(host, user.email);
    await commit(host, [
      ...writes,
      logged({ user: user.email, type: 'settings', action: 'rebuild', title: 'the statistics' }),
    ]);
    return rebuild;
  }),
);
