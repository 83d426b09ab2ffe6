import { Play } from 'lucide-react';
import { Link } from 'react-router';
import type { CheckId } from '#shared/catalogue/checks.ts';
import { useEngagement, useMay } from '#web/api/project.ts';
import { paths } from '#web/components/navigation/paths.ts';
import { Button } from '#web/ui/button.tsx';

/** Leads from an empty screen to the checks that would fill it, or first to the code that they need. */
export function RunChecksLink({ checks }: { checks: CheckId[] }) {
  const engagement = useEngagement();
  if (!useMay('edit')) return null;
  return (
    <Button asChild variant="solid">
      {engagement.sources.length === 0 ? (
        <Link to={paths.code(engagement)}>Add a source</Link>
      ) : (
        <Link to={paths.checks(engagement, { run: checks.join(',') })}>
          <Play /> Run these checks
        </Link>
      )}
    </Button>
  );
}
