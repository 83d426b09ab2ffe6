import { Span } from '@chakra-ui/react';
import { RefreshCw } from 'lucide-react';
import { useEffect } from 'react';
import { type Rebuild, statsApi } from '#shared/contracts/stats.ts';
import { countOf, formatDate } from '#shared/domain/common/format.ts';
import { useApiMutation } from '#web/api/mutations.ts';
import { invalidate, useApi } from '#web/api/queries.ts';
import { Button } from '#web/ui/button.tsx';

const isRunning = (rebuild?: Rebuild) => Boolean(rebuild && !rebuild.finished && !rebuild.error);

function stateOf({ error, finished, recounted }: Rebuild): string {
  if (error) return `The rebuild failed: ${error}`;
  const records = countOf(recounted, 'record');
  return finished ? `Rebuilt from ${records} on ${formatDate(finished)}` : `Rebuilding: ${records} so far`;
}

export function RebuildButton() {
  const { rebuild } =
    useApi(
      statsApi.lastRebuild,
      {},
      { refetchInterval: ({ state }) => isRunning(state.data?.rebuild) && 1000 },
    ).data ?? {};
  const start = useApiMutation(statsApi.rebuild, {
    failure: 'Rebuild Failed',
    invalidates: [statsApi.lastRebuild],
  });
  const finished = rebuild?.finished;
  useEffect(() => {
    if (finished) void invalidate(statsApi.deals, statsApi.estimates, statsApi.findings, statsApi.people);
  }, [finished]);
  return (
    <>
      <Span role="status" maxW="md" truncate textStyle="xs" color={rebuild?.error ? 'fg.error' : 'fg.muted'}>
        {rebuild && stateOf(rebuild)}
      </Span>
      <Button
        size="xs"
        title="Count everything again from the records"
        loading={start.isPending}
        onClick={() => start.mutate({})}
      >
        <RefreshCw /> Rebuild
      </Button>
    </>
  );
}
