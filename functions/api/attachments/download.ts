import { handle } from '#functions/middleware/endpoint.ts';
import { attached } from '#functions/services/reports/report-files.ts';
import { attachmentApi } from '#shared/contracts/attachment.ts';

export const handler = handle(attachmentApi.download, ({ host, params }) => attached(host, params));
