import { literal } from '#functions/engines/sources/search.ts';
import { handle } from '#functions/middleware/endpoint.ts';
import { searchCode } from '#functions/services/sources/search-code.ts';
import { readableSource } from '#functions/services/sources/source-access.ts';
import { codeApi } from '#shared/contracts/workbench.ts';

export const handler = handle(codeApi.search, async ({ host, user, query, body }) => {
  const sources = await Promise.all(body.sources.map((source) => readableSource(host, user, source)));
  return searchCode(host, sources, literal(body.substr, body.isCaseSensitive), query);
});
