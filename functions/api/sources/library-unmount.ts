import { handle } from '#functions/middleware/endpoint.ts';
import { mounting } from '#functions/services/sources/mounts.ts';
import { commit, retrying } from '#functions/store/commit.ts';
import { libraryApi } from '#shared/contracts/library.ts';

export const handler = handle(libraryApi.unmount, ({ host, user, engagement, query: { path } }) =>
  retrying(async () => commit(host, await mounting(host, engagement, { path, user: user.email }))),
);
