import { handle } from '#functions/middleware/endpoint.ts';
import { getReportSettings } from '#functions/store/report-settings.ts';
import { reportSettingsApi } from '#shared/contracts/report.ts';

export const handler = handle(reportSettingsApi.get, ({ host }) => getReportSettings(host));
