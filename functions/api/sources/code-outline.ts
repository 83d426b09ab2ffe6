import { outlineOf } from '#functions/engines/solidity/syntax/outline.ts';
import { handle } from '#functions/middleware/endpoint.ts';
import { solidityFile } from '#functions/services/sources/navigate-code.ts';
import { codeApi } from '#shared/contracts/workbench.ts';

/** More would not fit one reply. */
const MAX_SYMBOLS = 10_000;

export const handler = handle(codeApi.outline, async ({ host, source, query }) => {
  const { path, text } = await solidityFile(host, source, query.file);
  return outlineOf(text)
    .slice(0, MAX_SYMBOLS)
    .map((symbol) => ({ ...symbol, path }));
});
