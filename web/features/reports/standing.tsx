import { reportTypes } from '#shared/domain/reports/report-labels.ts';
import { useProject } from '#web/api/project.ts';
import { paths } from '#web/components/navigation/paths.ts';
import { Standing } from '#web/ui/standing.tsx';
import { useVersions } from './queries.ts';

export function ReportStanding() {
  const { pid } = useProject();
  const { data } = useVersions();
  const latest = data?.[0];
  if (!latest)
    return (
      <Standing
        label="Report"
        to={paths.report(pid)}
        figure={data && 'No version yet'}
        detail={data && 'Open the working report'}
      />
    );
  return (
    <Standing
      label="Report"
      to={paths.version(pid, latest.version)}
      figure={`Version ${latest.version}`}
      detail={`${reportTypes[latest.type].label} · ${latest.signOff === 'signedoff' ? 'Signed off' : 'Unsigned'}`}
    />
  );
}
