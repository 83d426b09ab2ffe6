import type { Host } from '#functions/integrations/host.ts';
import { reportSettingsDefaults } from '#shared/domain/reports/report-defaults.ts';
import type { ReportSettings } from '#shared/domain/reports/report-settings.ts';
import { entity } from './entity.ts';

/** A row apart from the firm's, which every request reads. */
const settings = entity<ReportSettings>({ table: 'auth', key: () => ({ pk: 'firm', sk: 'reports' }) });

/** The defaults are revision 1, which needs no row. */
export const getReportSettings = async (host: Host): Promise<ReportSettings> => ({
  ...reportSettingsDefaults,
  rev: 1,
  ...(await settings.get(host, {})),
});

export const saveReportSettings = (record: ReportSettings) => ({
  ...settings.save(record),
  ...(record.rev === 2 && { expect: 'absent' as const }),
});
