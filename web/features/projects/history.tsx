import { Flex } from '@chakra-ui/react';
import { projectStatuses } from '#shared/domain/projects/project-status.ts';
import { useMe } from '#web/api/people.ts';
import { useMay, useProject } from '#web/api/project.ts';
import { useSaveProject } from '#web/api/save-project.ts';
import { Person } from '#web/components/people/person.tsx';
import { Properties, Property } from '#web/components/projects/project-property.tsx';
import { Button } from '#web/ui/button.tsx';
import { Tag } from '#web/ui/tag.tsx';
import { Time } from '#web/ui/time.tsx';
import { CreatedInput } from './project-inputs.tsx';
import { stampsOf } from './stamps.ts';

/** Making a project gives sight of it, until a lead ends that. */
function Creator() {
  const project = useProject();
  const { creator, creatorRemoved = false, assignees, reviewer, bd } = project;
  const { save, isPending } = useSaveProject();
  const isOnTeam = [...assignees, ...reviewer, ...bd].includes(creator);
  const mayChange =
    useMay('override') && project.status !== 'deleted' && project.kind === 'project' && !isOnTeam;
  return (
    <Flex align="center" wrap="wrap" columnGap="2">
      <Person email={creator} />
      {creatorRemoved && !isOnTeam && <Tag color="transparent">Taken off</Tag>}
      {mayChange && (
        <Button
          size="2xs"
          variant="ghost"
          color="fg.muted"
          loading={isPending}
          // A failure has had its toast.
          onClick={() => save(project, { creatorRemoved: !creatorRemoved }).catch(() => undefined)}
        >
          {creatorRemoved ? 'Put back' : 'Take off the project'}
        </Button>
      )}
    </Flex>
  );
}

export function History() {
  const project = useProject();
  const mayBackdate = useMe().superadmin && project.kind === 'project';
  return (
    <Properties title="History">
      <Property label="Creator">
        <Creator />
      </Property>
      <Property
        label="Created"
        edit={mayBackdate && { fields: ['created'], inputs: (control) => <CreatedInput control={control} /> }}
      >
        <Time at={project.created} />
      </Property>
      {stampsOf(project).map(({ status, at }) => (
        <Property key={`${status} ${at}`} label={projectStatuses[status].label}>
          <Time at={at} />
        </Property>
      ))}
      <Property label="Updated">
        <Time at={project.updated} />
      </Property>
    </Properties>
  );
}
