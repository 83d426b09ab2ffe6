import { Loaded } from '#web/components/loaded.tsx';
import { useFindings } from '#web/features/findings/queries.ts';
import { PublishingScreen } from '#web/features/portal/publishing/publishing-screen.tsx';
import { useVersions } from '#web/features/reports/queries.ts';

export default function ProjectPortalPage() {
  const [findingsQuery, versionsQuery] = [useFindings(), useVersions()];
  return (
    <Loaded query={findingsQuery}>
      {(findings) => (
        <Loaded query={versionsQuery}>
          {(versions) => <PublishingScreen findings={findings} versions={versions} />}
        </Loaded>
      )}
    </Loaded>
  );
}
