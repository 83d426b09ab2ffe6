import { everyDeclaration } from '#functions/engines/solidity/syntax/declarations.ts';
import { handle } from '#functions/middleware/endpoint.ts';
import { solidityUnit } from '#functions/services/sources/navigate-code.ts';
import { codeApi } from '#shared/contracts/workbench.ts';

/** More would not fit one reply. */
const MAX_SYMBOLS = 10_000;

export const handler = handle(codeApi.outline, async ({ host, source, query }) => {
  const { declarations } = await solidityUnit(host, source, query.file);
  return everyDeclaration(declarations).slice(0, MAX_SYMBOLS);
});
