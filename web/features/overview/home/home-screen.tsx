import { Center, Grid, Heading, Stack, Text } from '@chakra-ui/react';
import { Check } from 'lucide-react';
import { ProjectBrief } from '#shared/contracts/overview.ts';
import { projectApi } from '#shared/contracts/project.ts';
import { keysOf } from '#shared/domain/common/fields.ts';
import type { Condition } from '#shared/domain/common/filter.ts';
import { countOf } from '#shared/domain/common/format.ts';
import { statusGroups } from '#shared/domain/projects/project-status.ts';
import { useMe } from '#web/api/people.ts';
import { useApi } from '#web/api/queries.ts';
import { PageBody, Panel, Section } from '#web/ui/page.tsx';
import { spellDay, today } from '#web/ui/today.ts';
import { byDeadline, projectDeadline } from './deadlines.ts';
import { FirstSteps } from './first-steps.tsx';
import { MyClients } from './my-clients.tsx';
import { MyQuotes, useMyQuotes } from './my-quotes.tsx';
import { MyTodos } from './my-todos.tsx';
import { ProjectList } from './project-list.tsx';
import type { MyProject } from './rows.tsx';
import { SetUp, useSetUpSteps } from './set-up.tsx';
import { WaitingFindings } from './waiting-findings.tsx';

const isOpen: Condition = [
  'and',
  ['eq', 'kind', 'project'],
  ['not', ['in', 'status', statusGroups.closed]],
  ['not', ['eq', 'stage', 'finished']],
];

/** The open projects that a lead, head or super-admin answers for without being on them. */
function useOverseen(mine: MyProject[]) {
  const { superadmin, leadOf, headOf } = useMe();
  const enabled = superadmin || leadOf.length + headOf.length > 0;
  const query = { filters: isOpen, fields: keysOf(ProjectBrief.shape) };
  const { data = [], isLoading } = useApi(projectApi.list, { query }, { enabled });
  return {
    title: superadmin ? 'Across the firm' : 'In your unit',
    projects: data
      .filter(({ pid }) => !mine.some((project) => project.pid === pid))
      .sort(byDeadline(today())),
    isLoading,
  };
}

function greeting() {
  const hour = new Date().getHours();
  if (hour < 12) return 'Good morning';
  return hour < 18 ? 'Good afternoon' : 'Good evening';
}

function workIn(projects: MyProject[]): string[] {
  const total = (count: (project: MyProject) => number) =>
    projects.reduce((sum, project) => sum + count(project), 0);
  const triage = total(({ toTriage }) => toTriage.count);
  const review = total(({ toReview }) => toReview.count);
  const todos = total(({ todos }) => todos.length);
  return [
    triage > 0 && `${countOf(triage, 'finding')} to triage`,
    review > 0 && `${countOf(review, 'finding')} to review`,
    todos > 0 && countOf(todos, 'to-do'),
  ].filter((part) => part !== false);
}

function CaughtUp() {
  return (
    <Section title="Waiting for you">
      <Panel display="flex" alignItems="center" gap="3" px="3" py="3.5">
        <Center boxSize="8" flexShrink="0" borderRadius="full" bg="green.subtle" color="green.fg">
          <Check />
        </Center>
        <div>
          <Text fontWeight="medium">Nothing waits for you</Text>
          <Text color="fg.muted">Findings to triage or review, and to-dos in your name, appear here.</Text>
        </div>
      </Panel>
    </Section>
  );
}

export function HomeScreen({ projects: unsorted }: { projects: MyProject[] }) {
  const { name } = useMe();
  const projects = unsorted.toSorted(byDeadline(today()));
  const overseen = useOverseen(projects);
  const all = [...projects, ...overseen.projects];
  const { quotes, owed, toConvert, isLoading } = useMyQuotes();
  const steps = useSetUpSteps();
  const work = [
    ...workIn(projects),
    ...(owed > 0 ? [`${countOf(owed, 'request')} to quote`] : []),
    ...(toConvert > 0 ? [`${countOf(toConvert, 'quote')} to convert`] : []),
  ];
  const late = all.filter((project) => projectDeadline(project, today())?.tone === 'late').length;
  const date = spellDay(today(), { weekday: 'long', month: 'long', day: 'numeric' });
  return (
    <PageBody pt="8">
      <Stack gap="1">
        <Heading size="xl">
          {greeting()}, {name.split(' ')[0]}
        </Heading>
        <Text color="fg.muted">
          {[date, ...work, ...(late > 0 ? [countOf(late, 'late project')] : [])].join(' · ')}
        </Text>
      </Stack>
      {steps.length > 0 && <SetUp steps={steps} />}
      {all.length + quotes.length === 0 ? (
        !overseen.isLoading && !isLoading && steps.length === 0 && <FirstSteps />
      ) : (
        <Grid
          templateColumns={{ base: '100%', lg: projects.length > 0 ? 'minmax(0, 1fr) 21rem' : '100%' }}
          gap="7"
          alignItems="start"
        >
          <Stack gap="7">
            <WaitingFindings projects={projects} view="review" />
            <WaitingFindings projects={projects} view="triage" />
            <MyTodos projects={projects} />
            {work.length + quotes.length === 0 && <CaughtUp />}
            <MyQuotes quotes={quotes} />
            <ProjectList title={overseen.title} projects={overseen.projects} />
          </Stack>
          <Stack gap="7">
            <ProjectList title="My projects" projects={projects} />
            <MyClients work={[...projects, ...quotes]} />
          </Stack>
        </Grid>
      )}
    </PageBody>
  );
}
