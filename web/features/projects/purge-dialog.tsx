import { Field, Input, Text } from '@chakra-ui/react';
import { useMutation } from '@tanstack/react-query';
import { useState } from 'react';
import { useNavigate } from 'react-router';
import { projectApi } from '#shared/contracts/project.ts';
import { api, queryClient } from '#web/api/client.ts';
import { fail, succeed } from '#web/api/mutations.ts';
import { useProject } from '#web/api/project.ts';
import { keyOf } from '#web/api/queries.ts';
import { Button } from '#web/ui/button.tsx';
import { Dialog, DialogBody, DialogFooter } from '#web/ui/dialog.tsx';
import { deletion, purging } from './queries.ts';
import { lists, varietyOf } from './variety.ts';

/** A page shows a run of spaces as one, so that is how the name gets typed. */
const asShown = (name: string) => name.trim().replace(/\s+/g, ' ');

export function PurgeDialog({ onClose }: { onClose: () => void }) {
  const project = useProject();
  const params = { pid: project.pid };
  const navigate = useNavigate();
  const [typed, setTyped] = useState('');
  const purge = useMutation({
    ...purging,
    async mutationFn() {
      await api.call(projectApi.delete, { params, query: { permanent: true } });
      await navigate(lists[varietyOf(project)].to, { replace: true, flushSync: true });
      queryClient.removeQueries({ queryKey: keyOf(projectApi.get, { params }) });
    },
    onSuccess: () => succeed(deletion, undefined, undefined),
    onError: (error) => fail(deletion, error, undefined),
  });
  return (
    <Dialog role="alertdialog" size="sm" title="Delete permanently?" onClose={onClose}>
      <DialogBody>
        <Text color="fg.muted">
          Its findings, report versions, checks and activity go with it. This can't be undone.
        </Text>
        <Field.Root>
          <Field.Label userSelect="text" overflowWrap="anywhere">
            Type “{project.name}” to confirm
          </Field.Label>
          <Input autoComplete="off" value={typed} onChange={({ target }) => setTyped(target.value)} />
        </Field.Root>
      </DialogBody>
      <DialogFooter>
        <Button onClick={onClose}>Cancel</Button>
        <Button
          variant="solid"
          colorPalette="red"
          disabled={asShown(typed) !== asShown(project.name)}
          loading={purge.isPending}
          onClick={() => purge.mutate()}
        >
          Delete permanently
        </Button>
      </DialogFooter>
    </Dialog>
  );
}
