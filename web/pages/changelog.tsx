import { Feed } from '#web/features/activity/feed.tsx';
import { PageBody, PageHeader } from '#web/ui/page.tsx';

export default function ChangelogPage() {
  return (
    <>
      <PageHeader title="Changelog" />
      <PageBody maxW="3xl">
        <Feed log="changelog" />
      </PageBody>
    </>
  );
}
