import { handle } from '#functions/middleware/endpoint.ts';
import { rebuilds } from '#functions/store/stats.ts';
import { statsApi } from '#shared/contracts/stats.ts';

export const handler = handle(statsApi.lastRebuild, async ({ host }) => ({
  rebuild: await rebuilds.get(host, {}),
}));
