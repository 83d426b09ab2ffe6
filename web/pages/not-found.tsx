import { SearchX } from 'lucide-react';
import { Link } from 'react-router';
import { paths } from '#web/components/navigation/paths.ts';
import { Button } from '#web/ui/button.tsx';
import { EmptyState } from '#web/ui/states.tsx';
import { useTitle } from '#web/ui/title.ts';

export default function NotFoundPage() {
  useTitle('Not found');
  return (
    <EmptyState
      isPage
      icon={SearchX}
      title="Page not found"
      description="The link may be wrong, or what it led to has been deleted."
    >
      <Button asChild>
        <Link to={paths.projects}>Go to projects</Link>
      </Button>
    </EmptyState>
  );
}
