import { FolderKanban, Plus } from 'lucide-react';
import { Link } from 'react-router';
import { mayCreate } from '#shared/domain/people/access.ts';
import { useMe } from '#web/api/people.ts';
import { paths } from '#web/components/navigation/paths.ts';
import { Button } from '#web/ui/button.tsx';
import { Panel } from '#web/ui/page.tsx';
import { EmptyState } from '#web/ui/states.tsx';

/** For someone without an open project. */
export function FirstSteps() {
  const me = useMe();
  return (
    <Panel>
      <EmptyState
        icon={FolderKanban}
        title="You have no open projects"
        description={
          me.bd
            ? "Projects that name you as BD appear here with their deadlines. The schedule shows who is free for a client's dates."
            : 'Once you are on a project, its deadline, your to-dos and the findings that wait for you appear here.'
        }
      >
        {mayCreate(me, 'project') && (
          <Button asChild variant="solid">
            <Link to={paths.newProject}>
              <Plus /> New project
            </Link>
          </Button>
        )}
        <Button asChild>
          <Link to={paths.schedule}>See the schedule</Link>
        </Button>
      </EmptyState>
    </Panel>
  );
}
