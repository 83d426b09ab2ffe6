import { handle } from '#functions/middleware/endpoint.ts';
import { visibleCommits } from '#functions/services/sources/source-access.ts';
import { fetchingApi } from '#shared/contracts/fetching.ts';

export const handler = handle(fetchingApi.searchGithub, ({ host, user, params, query }) =>
  visibleCommits(host, user, { ...params, platform: 'github' }, query.commit),
);
