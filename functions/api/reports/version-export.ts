import { handle } from '#functions/middleware/endpoint.ts';
import { exported } from '#functions/services/reports/report-files.ts';
import { getVersion } from '#functions/store/reports.ts';
import { versionApi } from '#shared/contracts/report.ts';

export const handler = handle(versionApi.export, async ({ host, params, query: { format = 'pdf' } }) =>
  exported(host, await getVersion(host, params.pid, params.version), format),
);
