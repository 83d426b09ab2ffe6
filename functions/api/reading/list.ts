import { handle } from '#functions/middleware/endpoint.ts';
import { listingOf, pageOf } from '#functions/services/paging.ts';
import { readMarksOf } from '#functions/services/reading.ts';
import { readingApi } from '#shared/contracts/workbench.ts';

export const handler = handle(readingApi.list, async ({ host, engagement, query }) =>
  pageOf(listingOf(await readMarksOf(host, engagement)), query, { defaultLimit: 10_000 }),
);
