import { Text } from '@chakra-ui/react';
import { ProjectPatch, projectApi } from '#shared/contracts/project.ts';
import { api } from '#web/api/client.ts';
import { useProject } from '#web/api/project.ts';
import { FormDialog, useZodForm } from '#web/ui/form/form.tsx';
import { NameInput } from './project-inputs.tsx';
import { useNewProject } from './queries.ts';
import { varietyOf } from './variety.ts';

export function ForkDialog({ onClose }: { onClose: () => void }) {
  const project = useProject();
  const { pid, name, kind } = project;
  const form = useZodForm(ProjectPatch, { name: `${name} (fork)` });
  const fork = useNewProject(
    (newProject) => api.call(projectApi.fork, { params: { pid }, body: { newProject } }),
    { success: 'Project Forked', failure: 'Project Fork Failed' },
  );
  return (
    <FormDialog
      title={`Fork this ${varietyOf(project)}`}
      action="Fork"
      form={form}
      onSubmit={fork}
      onClose={onClose}
    >
      <Text color="fg.muted">
        {kind === 'template'
          ? 'The fork is a new template with the same details and findings.'
          : 'The fork gets the same details, people, sources, scope and findings. Reviews, report versions and the status start afresh.'}
      </Text>
      <NameInput control={form.control} name="name" />
    </FormDialog>
  );
}
