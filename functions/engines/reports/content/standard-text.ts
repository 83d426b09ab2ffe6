import type { VersionContent } from '#shared/domain/reports/report.ts';
import { type ReportSettingsFields, withNames } from '#shared/domain/reports/report-settings.ts';

type TextName = Exclude<keyof ReportSettingsFields, `${string}Definitions`>;

/** One of the firm's texts, as it stood when the version was made. */
export const standardText = ({ settings, firm, project }: VersionContent, name: TextName) =>
  withNames(settings[name], { firm: firm.name, project: project.name });
