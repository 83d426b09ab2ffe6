import { Text } from '@chakra-ui/react';
import { projectApi } from '#shared/contracts/project.ts';
import {
  canTransition,
  type ProjectStatus,
  projectStatuses,
  selectableStatuses,
} from '#shared/domain/projects/project-status.ts';
import { useApiMutation } from '#web/api/mutations.ts';
import { useProject } from '#web/api/project.ts';
import { projectUpdate } from '#web/api/save-project.ts';
import { useProjectForm } from '#web/components/projects/project-form.ts';
import { SelectField, TextField } from '#web/ui/form/fields.tsx';
import { FormDialog, useZodForm } from '#web/ui/form/form.tsx';
import { optionsOf } from '#web/ui/inputs.tsx';
import { stampsOf } from './stamps.ts';
import { varietyOf } from './variety.ts';

export function TransitionDialog({ to, onClose }: { to: ProjectStatus; onClose: () => void }) {
  const { status } = useProject();
  const editing = useProjectForm([], onClose, { status: to });
  return (
    <FormDialog
      size="sm"
      title={`Move to ${projectStatuses[to].label}`}
      action="Change status"
      onClose={onClose}
      {...editing}
    >
      {!canTransition(to, status) && (
        <Text color="fg.muted">Going back to {projectStatuses[status].label} takes a lead's override.</Text>
      )}
      <TextField control={editing.form.control} name="reason" label="Reason" placeholder="Optional" />
    </FormDialog>
  );
}

/** Sets any status, with a reason. For a deleted project, that restores it. */
export function OverrideDialog({ onClose }: { onClose: () => void }) {
  const project = useProject();
  const restores = project.status === 'deleted';
  const choices: ProjectStatus[] = selectableStatuses.filter((status) => status !== project.status);
  // An override mostly pauses a project, or undoes its last change.
  const previous = stampsOf(project).findLast(({ status }) => choices.includes(status))?.status;
  const form = useZodForm(projectApi.override.body, {
    status: canTransition(project.status, 'pending') ? 'paused' : (previous ?? choices[0]),
    reason: '',
  });
  const override = useApiMutation(projectApi.override, projectUpdate);
  return (
    <FormDialog
      size="sm"
      title={restores ? `Restore this ${varietyOf(project)}` : 'Override the status'}
      action={restores ? 'Restore' : 'Override'}
      form={form}
      onSubmit={(body) => override.mutateAsync({ params: { pid: project.pid }, body }).then(onClose)}
      onClose={onClose}
    >
      {!restores && (
        <Text color="fg.muted">
          Pause, resume or reopen the project outside the usual order. The activity log keeps your reason.
        </Text>
      )}
      {project.kind === 'project' && (
        <SelectField
          control={form.control}
          name="status"
          label="Status"
          options={optionsOf(projectStatuses, choices)}
        />
      )}
      <TextField control={form.control} name="reason" label="Reason" required />
    </FormDialog>
  );
}
