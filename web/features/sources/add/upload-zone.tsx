import { Code, Flex, Link, Stack, Text } from '@chakra-ui/react';
import { Copy, FolderUp } from 'lucide-react';
import { Link as RouterLink } from 'react-router';
import { formatBytes, limits } from '#shared/domain/common/limits.ts';
import { useEngagement } from '#web/api/project.ts';
import { paths } from '#web/components/navigation/paths.ts';
import { Button, IconButton } from '#web/ui/button.tsx';
import { copy } from '#web/ui/copy.ts';
import { DropZone } from '#web/ui/drop-zone.tsx';
import { Notice } from '#web/ui/states.tsx';
import { reasonOf } from '#web/ui/toast.tsx';
import { chosenFolder, droppedFolder } from './folder.ts';
import { useUpload } from './upload.ts';

function PushHint() {
  const command = `assay push . --project ${useEngagement().pid} --url ${location.origin} --token TOKEN`;
  return (
    <Stack gap="1.5">
      <Text color="fg.muted">
        Or push a folder from your terminal, with an{' '}
        <Link asChild variant="underline">
          <RouterLink to={paths.account}>API token</RouterLink>
        </Link>
        :
      </Text>
      <Flex align="start" gap="2" p="1" ps="3" borderWidth="1px" borderRadius="l2" bg="bg.subtle">
        <Code variant="plain" flex="1" px="0" py="1.5" overflowWrap="anywhere">
          {command}
        </Code>
        <IconButton
          size="xs"
          variant="ghost"
          aria-label="Copy the command"
          onClick={() => copy(command, 'Command')}
        >
          <Copy />
        </IconButton>
      </Flex>
    </Stack>
  );
}

function chooseFolder(onFiles: (files: File[]) => void) {
  const input = Object.assign(document.createElement('input'), { type: 'file', webkitdirectory: true });
  input.onchange = () => onFiles([...(input.files ?? [])]);
  input.click();
}

/** Takes a folder, an archive or a file, which becomes a selected source. */
export function UploadZone({ onDone }: { onDone?: (sid: string | undefined) => void }) {
  const { start, name, sending, error } = useUpload(onDone);
  return (
    <Stack gap="4">
      <DropZone
        icon={FolderUp}
        title="Drop the client's code here"
        description={`A folder, a zip, a tar.gz or a single file, up to ${formatBytes(limits.packedSourceBytes)}. Folders leave behind .git, .env, build output and packages other than Solidity.`}
        onFile={start}
        onEntries={(entries) => start(droppedFolder(entries))}
        sending={sending}
      >
        <Button onClick={() => chooseFolder((files) => start(chosenFolder(files)))}>Choose a folder</Button>
      </DropZone>
      {error && (
        <Notice tone="error">
          <b>{name}</b> wasn't added. {reasonOf(error)}
        </Notice>
      )}
      {!useEngagement().qid && <PushHint />}
    </Stack>
  );
}
