import { Heading, Text } from '@chakra-ui/react';
import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { Fragment, type ReactNode, useState } from 'react';
import { activityApi } from '#shared/contracts/activity.ts';
import type { Activity } from '#shared/domain/activity/activity.ts';
import { formatDate } from '#shared/domain/common/format.ts';
import type { Finding } from '#shared/domain/findings/finding.ts';
import { api } from '#web/api/client.ts';
import { keyOf } from '#web/api/queries.ts';
import { Loaded } from '#web/components/loaded.tsx';
import { Button } from '#web/ui/button.tsx';
import { Section } from '#web/ui/page.tsx';
import { localDay } from '#web/ui/today.ts';

interface HistoryProps {
  finding: Finding;
  /** Renders an entry as a list item with a key. */
  children: (entry: Activity) => ReactNode;
}

const dayOf = ({ created }: Activity) => localDay(created);

function Entries({ finding: { pid, fid, rev, created }, children }: HistoryProps) {
  const params = { pid, fid };
  const query = useQuery({
    queryKey: keyOf(activityApi.ofFinding, { params, rev }),
    queryFn: ({ signal }) => api.all(activityApi.ofFinding, { params, signal }),
    placeholderData: keepPreviousData,
    staleTime: 0,
  });
  return (
    <Loaded query={query}>
      {(entries) => (
        <div>
          {[...new Set(entries.map(dayOf))].map((day) => (
            <Fragment key={day}>
              <Heading as="h3" size="xs" py="1" color="fg.subtle">
                {formatDate(day)}
              </Heading>
              <ul>{entries.filter((entry) => dayOf(entry) === day).map(children)}</ul>
            </Fragment>
          ))}
          {entries.length === 0 && (
            <Text color="fg.muted">Unchanged since it was added on {formatDate(localDay(created))}.</Text>
          )}
        </div>
      )}
    </Loaded>
  );
}

/** A finding's changes, newest first. They are fetched on demand, so that walking the list asks for nothing. */
export function FindingHistory(props: HistoryProps) {
  const [shown, setShown] = useState(false);
  const toggle = (
    <Button
      size="2xs"
      variant="ghost"
      color="fg.muted"
      aria-expanded={shown}
      onClick={() => setShown(!shown)}
    >
      {shown ? 'Hide' : 'Show'} history
    </Button>
  );
  return (
    <Section title="History" actions={toggle}>
      {shown && <Entries {...props} />}
    </Section>
  );
}
