import { handle } from '#functions/middleware/endpoint.ts';
import { getUpload } from '#functions/store/sources.ts';
import { uploadApi } from '#shared/contracts/source.ts';

export const handler = handle(uploadApi.get, ({ host, params }) => getUpload(host, params));
