import { handle } from '#functions/middleware/endpoint.ts';
import { getContent, getVersion } from '#functions/store/reports.ts';
import { versionApi } from '#shared/contracts/report.ts';

export const handler = handle(versionApi.get, async ({ host, params }) => {
  const version = await getVersion(host, params.pid, params.version);
  return { ...version, ...(await getContent(host, version)) };
});
