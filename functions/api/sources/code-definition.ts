import { handle } from '#functions/middleware/endpoint.ts';
import { definitionsAt } from '#functions/services/sources/navigate-code.ts';
import { codeApi } from '#shared/contracts/workbench.ts';

export const handler = handle(codeApi.definition, ({ host, source, query }) =>
  definitionsAt(host, source, query),
);
