import { Stack } from '@chakra-ui/react';
import { peopleOf, projectLabels } from '#shared/domain/projects/project.ts';
import { useMe } from '#web/api/people.ts';
import { useProject } from '#web/api/project.ts';
import { Subscription } from '#web/components/notifications/subscription-field.tsx';
import { Person } from '#web/components/people/person.tsx';
import { Properties, Property } from '#web/components/projects/project-property.tsx';
import { RoleInput } from './project-inputs.tsx';

function Role({ name }: { name: 'assignees' | 'reviewer' | 'bd' }) {
  const { type, [name]: people } = useProject();
  return (
    <Property
      label={projectLabels(type)[name]}
      edit={{ fields: [name], inputs: (control) => <RoleInput control={control} type={type} name={name} /> }}
    >
      {people.length > 0 && (
        <Stack gap="1.5">
          {people.map((email) => (
            <Person key={email} email={email} />
          ))}
        </Stack>
      )}
    </Property>
  );
}

export function Members() {
  const project = useProject();
  const { email } = useMe();
  return (
    <Properties title="People">
      <Role name="assignees" />
      <Role name="reviewer" />
      <Role name="bd" />
      <Property label="Units">{project.bu.join(', ')}</Property>
      {peopleOf(project).includes(email) && <Subscription />}
    </Properties>
  );
}
