import { TriangleAlert } from 'lucide-react';
import { useRouteError } from 'react-router';
import { messageOf } from '#shared/domain/refusal.ts';
import { Button } from '#web/ui/button.tsx';
import { EmptyState } from '#web/ui/states.tsx';

/** Stands in for a page that crashed, or whose script is gone since an upgrade. Reloading cures the latter. */
export function ErrorBoundary() {
  const error = useRouteError();
  return (
    <EmptyState
      role="alert"
      icon={TriangleAlert}
      title="This page couldn't be shown"
      description={messageOf(error)}
    >
      <Button onClick={() => location.reload()}>Reload</Button>
    </EmptyState>
  );
}
