import { handle } from '#functions/middleware/endpoint.ts';
import { listingOf, pageOf } from '#functions/services/common/paging.ts';
import { readMarksOf } from '#functions/services/sources/reading.ts';
import { readingApi } from '#shared/contracts/workbench.ts';

export const handler = handle(readingApi.list, async ({ host, engagement, query }) =>
  pageOf(listingOf(await readMarksOf(host, engagement)), query, { defaultLimit: 10_000 }),
);
