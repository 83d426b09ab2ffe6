import { Link } from '@chakra-ui/react';
import { FlaskConical } from 'lucide-react';
import { Link as RouterLink } from 'react-router';
import type { Task } from '#shared/domain/tasks/task.ts';
import { Loaded } from '#web/components/loaded.tsx';
import { paths } from '#web/components/navigation/paths.ts';
import { RequestBrowser } from '#web/components/proofs/request-browser.tsx';
import { NoResults } from './no-results.tsx';
import { useResults } from './results.ts';

export function RequestResults({ task }: { task: Task }) {
  const judge = ({ rid }: { rid: string }) =>
    !task.qid && (
      <Link asChild alignSelf="start">
        <RouterLink to={paths.testedProperties(task.pid, rid)}>
          Mark it valid, invalid or published
        </RouterLink>
      </Link>
    );
  return (
    <Loaded query={useResults(task.tid, 'autotestRequests')}>
      {(requests) =>
        requests.length > 0 ? (
          <RequestBrowser requests={requests} owner={task} actions={judge} />
        ) : (
          <NoResults task={task} icon={FlaskConical} title="Nothing to test" />
        )
      }
    </Loaded>
  );
}
