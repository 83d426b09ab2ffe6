import { handle } from '#functions/middleware/endpoint.ts';
import { retryFetch } from '#functions/services/sources/fetching/request.ts';
import { fetchingApi } from '#shared/contracts/fetching.ts';
import { knownSource } from '#shared/domain/sources/source.ts';

export const handler = handle(fetchingApi.redrive, async ({ host, user, body }) =>
  retryFetch(host, user, knownSource(body.sid)),
);
