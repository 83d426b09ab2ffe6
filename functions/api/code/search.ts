import { handle } from '#functions/middleware/endpoint.ts';
import { searchCode } from '#functions/services/search-code.ts';
import { readableSource } from '#functions/services/source-access.ts';
import { literal } from '#functions/sources/search.ts';
import { codeApi } from '#shared/contracts/workbench.ts';

export const handler = handle(codeApi.search, async ({ host, user, query, body }) => {
  const sources = await Promise.all(body.sources.map((source) => readableSource(host, user, source)));
  return searchCode(host, sources, literal(body.substr, body.isCaseSensitive), query);
});
