import { Link, Span, Text } from '@chakra-ui/react';
import { DatabaseZap, Lock, Radar } from 'lucide-react';
import { useState } from 'react';
import { Link as RouterLink, useNavigate } from 'react-router';
import { similarityApi } from '#shared/contracts/similarity.ts';
import { taskApi } from '#shared/contracts/task.ts';
import { type Exposure, percent } from '#shared/domain/similarity/similarity.ts';
import { useApiMutation } from '#web/api/mutations.ts';
import { useNameOf } from '#web/api/people.ts';
import { useMay, useProject } from '#web/api/project.ts';
import { paths } from '#web/components/navigation/paths.ts';
import { AskDialog } from '#web/components/projects/ask-dialog.tsx';
import { Lines } from '#web/components/projects/project-section.tsx';
import { linkTo } from '#web/components/sources/side-by-side.tsx';
import { Button } from '#web/ui/button.tsx';
import { Section } from '#web/ui/page.tsx';
import { Count, Tag } from '#web/ui/tag.tsx';

function Exposed({ exposure }: { exposure: Exposure }) {
  const { pid, project, client, match, ask = [], similarity, hasFlawedLines, flawed } = exposure;
  const nameOf = useNameOf();
  const [isAsking, setAsking] = useState(false);
  return (
    <li>
      {pid && match ? (
        <>
          <Span flex="1" truncate>
            <Link asChild display="inline" color="fg" fontWeight="medium">
              <RouterLink to={paths.project(pid)}>{project}</RouterLink>
            </Link>{' '}
            <Span color="fg.muted">{client}</Span>
          </Span>
          <Link
            asChild
            display="block"
            truncate
            maxW="30%"
            fontFamily="mono"
            textStyle="xs"
            title={`Like ${flawed}`}
          >
            <RouterLink to={linkTo({ pid }, match)}>{match.name}</RouterLink>
          </Link>
        </>
      ) : (
        <>
          <Lock />
          <Span flex="1" truncate color="fg.muted">
            A project that you can't open.{' '}
            {ask.length > 0 ? `Told: ${ask.map(nameOf).join(', ')}` : 'It has no lead to tell'}
          </Span>
          {ask.length > 0 && (
            <Button size="2xs" onClick={() => setAsking(true)}>
              Ask them in
            </Button>
          )}
          {isAsking && <AskDialog people={ask} onClose={() => setAsking(false)} />}
        </>
      )}
      <Count flexShrink="0">{percent(similarity)} alike</Count>
      <Tag color={hasFlawedLines ? 'red' : 'grey'}>
        {hasFlawedLines ? 'Same flawed lines' : 'Flawed lines differ'}
      </Tag>
    </li>
  );
}

/** What an incident means for other clients: who has its flaw now, and catching it in code that is yet to come. */
export function IncidentExposure() {
  const { pid, incidentFid, sources } = useProject();
  const navigate = useNavigate();
  const search = useApiMutation(similarityApi.exposure, { failure: 'The search failed' });
  const add = useApiMutation(taskApi.schedule, {
    success: '1 task queued',
    failure: 'Failed to queue tasks',
    invalidates: [taskApi.list],
    onSuccess: ([task]) => navigate(paths.checks(pid, { tid: task?.tid })),
  });
  if (!useMay('edit')) return null;

  const isReady = Boolean(incidentFid) && sources.length > 0;
  const found = search.variables?.body?.fid === incidentFid ? search.data : undefined;
  const actions = isReady && (
    <>
      <Button
        size="xs"
        variant="ghost"
        title="Have the Relevance Matcher look for this flaw in all new code"
        loading={add.isPending}
        onClick={() => add.mutate({ body: { pid, taskRequests: [{ checkId: 'project-import' }] } })}
      >
        <DatabaseZap /> Add to the index
      </Button>
      <Button
        size="xs"
        loading={search.isPending}
        onClick={() => search.mutate({ params: { pid }, body: { fid: incidentFid } })}
      >
        <Radar /> Find exposed projects
      </Button>
    </>
  );

  function summary() {
    if (!isReady)
      return 'Add the attacked code and choose a main finding on its flaw, to look for it in past projects.';
    if (found) return "No past project holds the main finding's function, or anything nearly like it.";
    return "Look for the main finding's function in every past project. Where you can't open one, its leads are told.";
  }

  return (
    <Section title="Exposure" w="full" actions={actions} aria-live="polite">
      {found?.length ? (
        <Lines>
          {found.map((exposure, index) => (
            <Exposed key={index} exposure={exposure} />
          ))}
        </Lines>
      ) : (
        <Text color="fg.muted">{summary()}</Text>
      )}
    </Section>
  );
}
