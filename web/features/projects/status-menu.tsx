import { Button, Menu, Portal, Text } from '@chakra-ui/react';
import { ChevronDown, LockKeyhole, LockKeyholeOpen, ShieldAlert } from 'lucide-react';
import { useState } from 'react';
import { projectApi } from '#shared/contracts/project.ts';
import { isStatusFrozen } from '#shared/domain/project-rules.ts';
import {
  canTransition,
  type ProjectStatus,
  projectStatuses,
  selectableStatuses,
} from '#shared/domain/project-status.ts';
import { useApiMutation } from '#web/api/mutations.ts';
import { useMe } from '#web/api/people.ts';
import { useMay, useProject } from '#web/api/project.ts';
import { projectUpdate } from '#web/api/save-project.ts';
import { ProjectStatusTag } from '#web/ui/tag.tsx';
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
  const [choice, setChoice] = useState<ProjectStatus | 'override'>();
  const close = () => setChoice(undefined);

  if (status === 'deleted') return <ProjectStatusTag status={status} />;
  if (project.kind === 'template') return null;
  if (!mayEdit) return <ProjectStatusTag status={status} />;

  const { label, color } = projectStatuses[status];
  const frozen = isStatusFrozen(project);
  const next = selectableStatuses.filter((to) => !frozen && to !== status && canTransition(status, to));
  return (
    <>
      <Menu.Root lazyMount unmountOnExit>
        <Menu.Trigger asChild>
          <Button size="2xs" variant="subtle" colorPalette={color} pe="1" aria-label={`Status: ${label}`}>
            {label} <ChevronDown />
          </Button>
        </Menu.Trigger>
        <Portal>
          <Menu.Positioner>
            <Menu.Content minW="48" maxW="72">
              {next.map((to) => (
                <Menu.Item key={to} value={to} onSelect={() => setChoice(to)}>
                  <ProjectStatusTag status={to} />
                </Menu.Item>
              ))}
              {next.length === 0 && (
                <Text px="2" py="1.5" color="fg.muted">
                  {frozen
                    ? 'A project created before 2022 keeps its status until a super-admin sets its pending flag.'
                    : `Only a lead's or super-admin's override leads on from ${label}.`}
                </Text>
              )}
              {mayOverride && (
                <>
                  <Menu.Separator />
                  <PendingSwitch />
                  <Menu.Item value="override" onSelect={() => setChoice('override')}>
                    <ShieldAlert /> Override…
                  </Menu.Item>
                </>
              )}
            </Menu.Content>
          </Menu.Positioner>
        </Portal>
      </Menu.Root>
      {choice === 'override' && <OverrideDialog onClose={close} />}
      {choice && choice !== 'override' && <TransitionDialog to={choice} onClose={close} />}
    </>
  );
}
