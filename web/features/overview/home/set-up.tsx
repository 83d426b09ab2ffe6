import { Center, Span, Stack } from '@chakra-ui/react';
import { ArrowRight, Building2, Check, FolderKanban, Network, Users } from 'lucide-react';
import { Link } from 'react-router';
import { firmApi } from '#shared/contracts/people.ts';
import { projectApi } from '#shared/contracts/project.ts';
import { useColleagues, useMe } from '#web/api/people.ts';
import { useApi } from '#web/api/queries.ts';
import { paths } from '#web/components/navigation/paths.ts';
import { Button } from '#web/ui/button.tsx';
import { Panel, Section } from '#web/ui/page.tsx';
import { persistedStore, useStore } from '#web/ui/store.ts';
import { Count } from '#web/ui/tag.tsx';
import { Row } from './rows.tsx';

const hidden = persistedStore('assay.set-up-hidden');

/** What a new firm's super-admin has to do. It is empty once all is done, and for everyone else. */
export function useSetUpSteps() {
  const isHidden = useStore(hidden) !== null;
  const enabled = useMe().superadmin && !isHidden;
  const people = useColleagues();
  const { data: firm } = useApi(firmApi.get, {}, { enabled });
  const { data: projects } = useApi(
    projectApi.list,
    { query: { filters: ['eq', 'kind', 'project'], fields: ['pid'], limit: 1 } },
    { enabled },
  );
  if (!enabled || !firm || !projects || people.length === 0) return [];
  const steps = [
    {
      icon: Building2,
      title: 'Name your firm',
      why: 'The name goes on every report, and the domains decide who can have an account.',
      to: paths.adminTab('settings'),
      isDone: firm.name !== 'Assay',
    },
    {
      icon: Users,
      title: 'Add your people',
      why: 'Auditors, reviewers and BD staff. Check your own name while you are there.',
      to: paths.admin,
      isDone: people.length > 1,
    },
    {
      icon: Network,
      title: 'Arrange your units',
      why: "Rename or remove the four that Assay starts with. A unit's leads see all its projects.",
      to: paths.adminTab('units'),
      isDone: people.some(({ unit }) => unit),
    },
    {
      icon: FolderKanban,
      title: 'Start a project',
      why: "Upload the client's code, and the checks begin by themselves.",
      to: paths.newProject,
      isDone: projects.length > 0,
    },
  ];
  return steps.every(({ isDone }) => isDone) ? [] : steps;
}

export function SetUp({ steps }: { steps: ReturnType<typeof useSetUpSteps> }) {
  const actions = (
    <>
      <Count>
        {steps.filter(({ isDone }) => isDone).length} of {steps.length} done
      </Count>
      <Button size="xs" variant="ghost" color="fg.muted" onClick={() => hidden.set('yes')}>
        Hide
      </Button>
    </>
  );
  return (
    <Section title="Set up your firm" actions={actions}>
      <Panel divideY="1px">
        {steps.map(({ icon: Icon, title, why, to, isDone }) => (
          <Row key={to} asChild py="3" colorPalette={isDone ? 'green' : 'accent'}>
            <Link to={to}>
              <Center
                boxSize="8"
                flexShrink="0"
                borderRadius="l2"
                bg="colorPalette.subtle"
                color="colorPalette.fg"
              >
                {isDone ? <Check role="img" aria-label="Done:" /> : <Icon />}
              </Center>
              <Stack flex="1" gap="0">
                <Span fontWeight="medium" color={isDone ? 'fg.muted' : undefined}>
                  {title}
                </Span>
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
