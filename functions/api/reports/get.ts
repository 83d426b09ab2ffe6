import { handle } from '#functions/middleware/endpoint.ts';
import { getReport } from '#functions/store/reports.ts';
import { reportApi } from '#shared/contracts/report.ts';

export const handler = handle(reportApi.get, ({ host, params }) => getReport(host, params.pid));
