import { Button, Center, Span, Stack } from '@chakra-ui/react';
import { ArrowRight, Building2, FolderKanban, Plus, Users } from 'lucide-react';
import { Link } from 'react-router';
import { isAdmin, mayCreate } from '#shared/domain/access.ts';
import { useColleagues, useMe } from '#web/api/people.ts';
import { Panel, Section } from '#web/ui/page.tsx';
import { paths } from '#web/ui/paths.ts';
import { EmptyState } from '#web/ui/states.tsx';
import { Row } from './rows.tsx';

const steps = [
  {
    icon: Building2,
    title: 'Name your firm',
    why: 'The name goes on every report, and the domains decide who can have an account.',
    to: paths.adminTab('settings'),
  },
  {
    icon: Users,
    title: 'Add your people',
    why: 'Auditors, reviewers and BD staff, each in their business unit.',
    to: paths.admin,
  },
  {
    icon: FolderKanban,
    title: 'Start a project',
    why: "Upload the client's code, and the checks begin by themselves.",
    to: paths.newProject,
  },
];

function SetUp() {
  return (
    <Section title="Set up your firm" maxW="2xl">
      <Panel divideY="1px">
        {steps.map(({ icon: Icon, title, why, to }) => (
          <Row key={to} asChild py="3">
            <Link to={to}>
              <Center boxSize="8" flexShrink="0" borderRadius="l2" bg="accent.subtle" color="accent.fg">
                <Icon />
              </Center>
              <Stack flex="1" gap="0">
                <Span fontWeight="medium">{title}</Span>
                <Span color="fg.muted">{why}</Span>
              </Stack>
              <ArrowRight />
            </Link>
          </Row>
        ))}
      </Panel>
    </Section>
  );
}

/** For someone without an open project. */
export function FirstSteps() {
  const me = useMe();
  const isAlone = useColleagues().length === 1;
  if (isAdmin(me) && isAlone) return <SetUp />;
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
