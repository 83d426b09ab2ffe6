import { handle } from '#functions/middleware/endpoint.ts';
import { pageOf } from '#functions/services/common/paging.ts';
import { versionsOf } from '#functions/store/reports.ts';
import { versionApi } from '#shared/contracts/report.ts';

export const handler = handle(versionApi.list, ({ host, params, query }) =>
  pageOf(versionsOf(host, params.pid), query),
);
