import { CircleAlert, CloudOff, Lock } from 'lucide-react';
import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { NoResponse } from '#shared/domain/common/refusal.ts';
import { isTransient, statusOf } from '#web/api/client.ts';
import { paths } from '#web/components/navigation/paths.ts';
import { Button } from '#web/ui/button.tsx';
import { EmptyState, Loading } from '#web/ui/states.tsx';
import { reasonOf } from '#web/ui/toast.tsx';

export function Forbidden() {
  return (
    <EmptyState
      icon={Lock}
      title="Sorry, you are not authorized to access this page"
      description="If you need it for your work, ask one of its members or your unit's lead."
    >
      <Button asChild>
        <Link to={paths.home}>Go home</Link>
      </Button>
    </EmptyState>
  );
}

export function ErrorState({ error, onRetry }: { error: unknown; onRetry: () => void }) {
  if (statusOf(error) === 403) return <Forbidden />;
  const lost = error instanceof NoResponse;
  return (
    <EmptyState
      role="alert"
      icon={lost ? CloudOff : CircleAlert}
      title={lost ? 'Connection lost' : "This couldn't be loaded"}
      description={reasonOf(error)}
    >
      <Button onClick={() => onRetry()}>Try again</Button>
    </EmptyState>
  );
}

interface LoadedProps<Data> {
  query: { data: Data | undefined; error: Error | null; refetch: () => unknown };
  children: (data: Data) => ReactNode;
}

/** A query's data, or its loading or error state. Data already shown outlasts a lost connection. */
export function Loaded<Data>({ query: { data, error, refetch }, children }: LoadedProps<Data>) {
  if (error && (data === undefined || !isTransient(error)))
    return <ErrorState error={error} onRetry={refetch} />;
  return data === undefined ? <Loading /> : children(data);
}
