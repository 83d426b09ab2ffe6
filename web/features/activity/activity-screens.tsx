import { chakra } from '@chakra-ui/react';
import { Link } from 'react-router';
import type { OpenEngagement } from '#web/api/project.ts';
import { paths } from '#web/components/navigation/paths.ts';
import { Person } from '#web/components/people/person.tsx';
import { Feed } from './feed.tsx';
import { PageTime } from './page-time.tsx';

const Columns = chakra('div', {
  base: {
    display: 'grid',
    gridTemplateColumns: { base: '100%', lg: 'minmax(0, 1fr) 18rem' },
    gap: '10',
    alignItems: 'start',
  },
});

export function ProjectActivity({ engagement: { pid, qid, type } }: { engagement: OpenEngagement }) {
  return (
    <Columns>
      <Feed log={{ pid, qid }} projectType={type} />
      <PageTime log={{ pid }} keyOf={({ user }) => user}>
        {(email) => <Person email={email} />}
      </PageTime>
    </Columns>
  );
}

export function PersonActivity({ email }: { email: string }) {
  return (
    <Columns>
      <Feed log={{ email }} />
      <PageTime log={{ email }} keyOf={({ pid }) => pid ?? ''}>
        {(pid, visit) =>
          pid ? (
            <Link to={paths.activity({ pid, qid: visit?.qid })}>{visit?.names?.[pid] ?? pid}</Link>
          ) : (
            'Outside projects'
          )
        }
      </PageTime>
    </Columns>
  );
}
