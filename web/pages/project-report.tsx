import { reportApi } from '#shared/contracts/report.ts';
import { useProject } from '#web/api/project.ts';
import { useApi } from '#web/api/queries.ts';
import { useFindings } from '#web/features/findings/queries.ts';
import { ReportScreen } from '#web/features/reports/report-screen.tsx';
import { Loaded } from '#web/ui/states.tsx';

export default function ProjectReportPage() {
  const reportQuery = useApi(reportApi.get, { params: { pid: useProject().pid } });
  const findingsQuery = useFindings();
  return (
    <Loaded query={reportQuery}>
      {(report) => (
        <Loaded query={findingsQuery}>
          {(findings) => <ReportScreen report={report} findings={findings} />}
        </Loaded>
      )}
    </Loaded>
  );
}
