import type { ButtonProps } from '@chakra-ui/react';
import { CircleAlert, CloudDownload, RotateCw } from 'lucide-react';
import type { ReactNode } from 'react';
import type { FetchStatus, Snapshot } from '#shared/domain/sources/snapshot.ts';
import { type Source, sourceLabel } from '#shared/domain/sources/source.ts';
import { useMay } from '#web/api/project.ts';
import { useRetryFetch, useSnapshot } from '#web/api/source.ts';
import { Loaded } from '#web/components/loaded.tsx';
import { Button } from '#web/ui/button.tsx';
import { Spinner } from '#web/ui/spinner.tsx';
import { EmptyState } from '#web/ui/states.tsx';
import { Tag } from '#web/ui/tag.tsx';

const statuses: Record<FetchStatus, { label: string; color: string }> = {
  requested: { label: 'Requested', color: 'gold' },
  fetching: { label: 'Fetching', color: 'blue' },
  fetched: { label: 'Fetched', color: 'green' },
  failed: { label: 'Failed', color: 'red' },
};

const clock = new Intl.DateTimeFormat('en-US', { timeStyle: 'medium' });

/** Why a fetch failed or is waiting, if it did or is. */
export const causeOf = ({ error, retryAt }: Snapshot) =>
  error && retryAt ? `${error.replace(/\.$/, '')}. The next attempt is at ${clock.format(retryAt)}.` : error;

export function FetchTag({ status }: { status: FetchStatus }) {
  return <Tag color={statuses[status].color}>{statuses[status].label}</Tag>;
}

export function RetryFetch({ source, ...rest }: ButtonProps & { source: Source }) {
  const { mutate, isPending } = useRetryFetch(source);
  return (
    useMay('edit') && (
      <Button loading={isPending} onClick={() => mutate()} {...rest}>
        <RotateCw /> Retry
      </Button>
    )
  );
}

interface OnceFetchedProps {
  source: Source;
  /** Another way forward after a failure. */
  instead?: ReactNode;
  children: ReactNode;
}

/** Shows how a source's fetch stands, and its children once the code is there. */
export function OnceFetched({ source, instead, children }: OnceFetchedProps) {
  return (
    <Loaded query={useSnapshot(source)}>
      {(snapshot) => {
        const { status } = snapshot;
        if (status === 'fetched') return children;
        if (status === 'failed')
          return (
            <EmptyState
              role="alert"
              icon={CircleAlert}
              title="The fetch failed"
              description={causeOf(snapshot)}
            >
              <RetryFetch source={source} />
              {instead}
            </EmptyState>
          );
        return (
          <EmptyState
            role="status"
            icon={CloudDownload}
            title={sourceLabel(source)}
            description={
              causeOf(snapshot) ?? 'You can leave this page. The checks start once the code is here.'
            }
          >
            <Spinner size="small" />
            <FetchTag status={status} />
          </EmptyState>
        );
      }}
    </Loaded>
  );
}
