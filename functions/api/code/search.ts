import { handle } from '#functions/middleware/endpoint.ts';
import { searchCode } from '#functions/services/search-code.ts';
import { checkCanRead } from '#functions/services/source-access.ts';
import { literal } from '#functions/sources/search.ts';
import { codeApi } from '#shared/contracts/workbench.ts';

export const handler = handle(codeApi.search, async ({ host, user, query, body }) => {
  await Promise.all(body.sources.map((source) => checkCanRead(host, user, source)));
  return searchCode(host, body.sources, literal(body.substr, body.isCaseSensitive), query);
});
