import { handle } from '#functions/middleware/endpoint.ts';
import { getImport } from '#functions/store/imports.ts';
import { importApi } from '#shared/contracts/import.ts';

export const handler = handle(importApi.get, ({ host, params }) => getImport(host, params));
