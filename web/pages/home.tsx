import { overviewApi } from '#shared/contracts/overview.ts';
import { useApi } from '#web/api/queries.ts';
import { Loaded } from '#web/components/loaded.tsx';
import { HomeScreen } from '#web/features/overview/home/home-screen.tsx';
import { PageHeader } from '#web/ui/page.tsx';

export default function HomePage() {
  // Work anywhere else changes it, and checks and colleagues add to it while it is open.
  const query = useApi(overviewApi.home, {}, { staleTime: 0, refetchInterval: 30_000 });
  return (
    <>
      <PageHeader title="Home" />
      <Loaded query={query}>{(projects) => <HomeScreen projects={projects} />}</Loaded>
    </>
  );
}
