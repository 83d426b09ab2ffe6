import { Menu } from '@chakra-ui/react';
import { LockKeyhole, LockKeyholeOpen } from 'lucide-react';
import { projectApi } from '#shared/contracts/project.ts';
import { isStatusFrozen } from '#shared/domain/projects/project-rules.ts';
import {
  canTransition,
  projectStatuses,
  selectableStatuses,
} from '#shared/domain/projects/project-status.ts';
import { useApiMutation } from '#web/api/mutations.ts';
import { useMe } from '#web/api/people.ts';
import { useMay, useProject } from '#web/api/project.ts';
import { projectUpdate } from '#web/api/save-project.ts';
import { ProjectStatusTag } from '#web/components/projects/status-tag.tsx';
import { TransitionMenu } from '#web/ui/transition-menu.tsx';
import { OverrideDialog, TransitionDialog } from './status-dialogs.tsx';

/** For a project from before 2022. Once `pending` holds a status stamp, it is no longer a switch. */
function PendingSwitch() {
  const { pid, created, pending } = useProject();
  const update = useApiMutation(projectApi.update, projectUpdate);
  if (!useMe().superadmin || !isStatusFrozen({ created }) || typeof pending === 'number') return null;
  return (
    <Menu.Item value="flag" onSelect={() => update.mutate({ params: { pid }, body: { pending: !pending } })}>
      {pending ? <LockKeyhole /> : <LockKeyholeOpen />} {pending ? 'Clear' : 'Set'} the pending flag
    </Menu.Item>
  );
}

/** The project's status and, for those who may change it, where it can go next. */
export function StatusMenu() {
  const project = useProject();
  const { status } = project;
  const mayEdit = useMay('edit');
  const mayOverride = useMay('override');

  if (status === 'deleted') return <ProjectStatusTag status={status} />;
  if (project.kind === 'template') return null;
  if (!mayEdit) return <ProjectStatusTag status={status} />;

  const frozen = isStatusFrozen(project);
  return (
    <TransitionMenu
      statuses={projectStatuses}
      status={status}
      next={selectableStatuses.filter((to) => !frozen && to !== status && canTransition(status, to))}
      deadEnd={
        frozen
          ? 'A project created before 2022 keeps its status until a super-admin sets its pending flag.'
          : `Only a lead's or super-admin's override leads on from ${projectStatuses[status].label}.`
      }
      mayOverride={mayOverride}
      dialog={(to, close) =>
        to === 'override' ? <OverrideDialog onClose={close} /> : <TransitionDialog to={to} onClose={close} />
      }
    >
      <PendingSwitch />
    </TransitionMenu>
  );
}
