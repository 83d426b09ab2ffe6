import { handle } from '#functions/middleware/endpoint.ts';
import { quoteApi } from '#shared/contracts/quote.ts';

export const handler = handle(quoteApi.get, async ({ quote }) => quote);
