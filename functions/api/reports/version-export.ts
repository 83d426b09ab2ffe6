import { handle } from '#functions/middleware/endpoint.ts';
import { exported, exportedJson } from '#functions/services/reports/report-files.ts';
import { getVersion } from '#functions/store/reports.ts';
import { versionApi } from '#shared/contracts/report.ts';

export const handler = handle(versionApi.export, async ({ host, params, query }) => {
  const { format = 'pdf', internal = false } = query;
  const version = await getVersion(host, params.pid, params.version);
  return format === 'json' ? exportedJson(host, version, internal) : exported(host, version, format);
});
