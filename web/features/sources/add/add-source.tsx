import { HStack, Separator, Stack } from '@chakra-ui/react';
import { useNavigate } from 'react-router';
import { useEngagement } from '#web/api/project.ts';
import { paths } from '#web/components/navigation/paths.ts';
import { Dialog, DialogBody } from '#web/ui/dialog.tsx';
import { UploadZone } from './upload-zone.tsx';
import { UrlForm } from './url-form.tsx';

/** Every way to give a project or a quote code. */
export function AddSource({ url, onDone }: { url?: string; onDone?: (sid: string | undefined) => void }) {
  return (
    <Stack gap="4">
      <UrlForm start={url} onDone={onDone} />
      <HStack gap="3" textStyle="xs" color="fg.subtle">
        <Separator flex="1" /> or <Separator flex="1" />
      </HStack>
      <UploadZone onDone={onDone} />
    </Stack>
  );
}

/** Goes on to the new source's code. */
export function AddSourceDialog({ onClose }: { onClose: () => void }) {
  const engagement = useEngagement();
  const navigate = useNavigate();
  return (
    <Dialog size="lg" title="Add a source" onClose={onClose}>
      <DialogBody>
        <AddSource
          onDone={(source) => {
            onClose();
            void navigate(paths.code(engagement, { source }));
          }}
        />
      </DialogBody>
    </Dialog>
  );
}
