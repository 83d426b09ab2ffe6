import { HStack, Separator, Stack } from '@chakra-ui/react';
import { useNavigate } from 'react-router';
import { useProject } from '#web/api/project.ts';
import { Dialog, DialogBody } from '#web/ui/dialog.tsx';
import { paths } from '#web/ui/paths.ts';
import { UploadZone } from './upload-zone.tsx';
import { UrlForm } from './url-form.tsx';

/** Every way to give a project code. */
export function AddSource({ onDone }: { onDone?: (sid: string | undefined) => void }) {
  return (
    <Stack gap="4">
      <UrlForm onDone={onDone} />
      <HStack gap="3" textStyle="xs" color="fg.subtle">
        <Separator flex="1" /> or <Separator flex="1" />
      </HStack>
      <UploadZone onDone={onDone} />
    </Stack>
  );
}

/** Goes on to the new source's code. */
export function AddSourceDialog({ onClose }: { onClose: () => void }) {
  const { pid } = useProject();
  const navigate = useNavigate();
  return (
    <Dialog size="lg" title="Add a source" onClose={onClose}>
      <DialogBody>
        <AddSource
          onDone={(source) => {
            onClose();
            void navigate(paths.code(pid, { source }));
          }}
        />
      </DialogBody>
    </Dialog>
  );
}
