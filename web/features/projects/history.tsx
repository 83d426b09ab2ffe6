import { projectStatuses } from '#shared/domain/projects/project-status.ts';
import { useMe } from '#web/api/people.ts';
import { useProject } from '#web/api/project.ts';
import { Person } from '#web/components/people/person.tsx';
import { Properties, Property } from '#web/components/projects/project-property.tsx';
import { Time } from '#web/ui/time.tsx';
import { CreatedInput } from './project-inputs.tsx';
import { stampsOf } from './stamps.ts';

export function History() {
  const project = useProject();
  const mayBackdate = useMe().superadmin && project.kind === 'project';
  return (
    <Properties title="History">
      <Property label="Creator">
        <Person email={project.creator} />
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
