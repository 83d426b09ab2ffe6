import { ScheduleScreen } from '#web/features/overview/schedule/schedule-screen.tsx';
import { PageHeader } from '#web/ui/page.tsx';

export default function SchedulePage() {
  return (
    <>
      <PageHeader title="Schedule" />
      <ScheduleScreen />
    </>
  );
}
