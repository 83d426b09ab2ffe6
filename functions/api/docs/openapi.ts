import { handle } from '#functions/middleware/endpoint.ts';
import { docsApi } from '#shared/contracts/docs.ts';
import { openApiDocument } from '#shared/contracts/openapi.ts';

export const handler = handle(docsApi.openApi, async () => openApiDocument());
