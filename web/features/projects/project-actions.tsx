import { Menu, Portal } from '@chakra-ui/react';
import { Ellipsis, GitFork, Link2, Trash2, Undo2 } from 'lucide-react';
import { useState } from 'react';
import { projectApi } from '#shared/contracts/project.ts';
import { mayCreate } from '#shared/domain/people/access.ts';
import { PRESET_PID } from '#shared/domain/projects/project.ts';
import { api } from '#web/api/client.ts';
import { useAction } from '#web/api/mutations.ts';
import { useMe } from '#web/api/people.ts';
import { cacheProject, useMay, useProject } from '#web/api/project.ts';
import { paths } from '#web/components/navigation/paths.ts';
import { IconButton } from '#web/ui/button.tsx';
import { copy } from '#web/ui/copy.ts';
import { confirm } from '#web/ui/dialog.tsx';
import { ForkDialog } from './fork-dialog.tsx';
import { PurgeDialog } from './purge-dialog.tsx';
import { deletion } from './queries.ts';
import { OverrideDialog } from './status-dialogs.tsx';
import { varietyOf } from './variety.ts';

const softDelete = (pid: string) =>
  api.call(projectApi.delete, { params: { pid }, query: { permanent: false } });

export function ProjectActions() {
  const me = useMe();
  const project = useProject();
  const { pid, status, busy } = project;
  const variety = varietyOf(project);
  const mayFork = useMay('fork') && mayCreate(me, project.kind) && pid !== PRESET_PID;
  const mayDelete = useMay('delete') && pid !== PRESET_PID;
  const [dialog, setDialog] = useState<'fork' | 'restore' | 'purge'>();
  const close = () => setDialog(undefined);
  const remove = useAction(softDelete, { ...deletion, onSuccess: cacheProject });

  async function askToDelete() {
    const message = 'It leaves the lists, but nothing in it is lost, and a super-admin can restore it.';
    if (await confirm({ title: `Delete this ${variety}?`, message, action: 'Delete', danger: true }))
      remove.mutate(pid);
  }

  return (
    <>
      <Menu.Root lazyMount unmountOnExit>
        <Menu.Trigger asChild>
          <IconButton size="xs" variant="ghost" ms="auto" me="-1.5" aria-label="Project actions">
            <Ellipsis />
          </IconButton>
        </Menu.Trigger>
        <Portal>
          <Menu.Positioner>
            <Menu.Content minW="44">
              <Menu.Item value="link" onSelect={() => copy(location.origin + paths.project(pid), 'Link')}>
                <Link2 /> Copy link
              </Menu.Item>
              {mayFork && (
                <Menu.Item value="fork" disabled={Boolean(busy)} onSelect={() => setDialog('fork')}>
                  <GitFork /> Fork…
                </Menu.Item>
              )}
              {mayDelete && status !== 'deleted' && (
                <Menu.Item value="delete" color="fg.error" onSelect={askToDelete}>
                  <Trash2 /> Delete…
                </Menu.Item>
              )}
              {mayDelete && status === 'deleted' && (
                <>
                  <Menu.Item value="restore" onSelect={() => setDialog('restore')}>
                    <Undo2 /> Restore…
                  </Menu.Item>
                  <Menu.Item value="purge" color="fg.error" onSelect={() => setDialog('purge')}>
                    <Trash2 /> Delete permanently…
                  </Menu.Item>
                </>
              )}
            </Menu.Content>
          </Menu.Positioner>
        </Portal>
      </Menu.Root>
      {dialog === 'fork' && <ForkDialog onClose={close} />}
      {dialog === 'restore' && <OverrideDialog onClose={close} />}
      {dialog === 'purge' && <PurgeDialog onClose={close} />}
    </>
  );
}
