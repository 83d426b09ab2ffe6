import { useEngagement } from '#web/api/project.ts';
import { ProjectActivity } from '#web/features/activity/activity-screens.tsx';
import { PageBody } from '#web/ui/page.tsx';

export default function ProjectActivityPage() {
  return (
    <PageBody>
      <ProjectActivity engagement={useEngagement()} />
    </PageBody>
  );
}
