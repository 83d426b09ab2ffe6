import { useFindings } from '#web/features/findings/queries.ts';
import { PublishingScreen } from '#web/features/publishing/publishing-screen.tsx';
import { useVersions } from '#web/features/reports/queries.ts';
import { Loaded } from '#web/ui/states.tsx';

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
