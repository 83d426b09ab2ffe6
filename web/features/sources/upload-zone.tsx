import { Button, Code, Flex, IconButton, Link, Progress, Stack, Text } from '@chakra-ui/react';
import { Copy, FolderUp } from 'lucide-react';
import { type DragEvent, useRef, useState } from 'react';
import { Link as RouterLink } from 'react-router';
import { formatBytes, limits } from '#shared/domain/limits.ts';
import { useProject } from '#web/api/project.ts';
import { copy } from '#web/ui/copy.ts';
import { paths } from '#web/ui/paths.ts';
import { EmptyState, Notice } from '#web/ui/states.tsx';
import { reasonOf, toast } from '#web/ui/toast.tsx';
import { useUpload } from './upload.ts';

function PushHint() {
  const command = `assay push . --project ${useProject().pid} --url ${location.origin} --token TOKEN`;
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

function UploadProgress({ file, sent }: { file: File; sent: number }) {
  const unpacking = sent >= file.size;
  return (
    <Progress.Root
      value={unpacking ? null : (100 * sent) / file.size}
      size="xs"
      colorPalette="accent"
      w="full"
      maxW="sm"
      m="auto"
    >
      <Text fontWeight="medium" truncate>
        {file.name}
      </Text>
      <Progress.Track my="2">
        <Progress.Range />
      </Progress.Track>
      <Text role="status" color="fg.muted">
        {unpacking ? 'Unpacking…' : `Sent ${formatBytes(sent)} of ${formatBytes(file.size)}`}
      </Text>
    </Progress.Root>
  );
}

/** Takes an archive or a file, which becomes the project's selected source. */
export function UploadZone({ onDone }: { onDone?: (sid: string | undefined) => void }) {
  const { start, isPending, file, sent, error } = useUpload(onDone);
  const [hovering, setHovering] = useState(false);
  const input = useRef<HTMLInputElement>(null);

  function drop(event: DragEvent) {
    event.preventDefault();
    setHovering(false);
    const { files, items } = event.dataTransfer;
    if (isPending || !files[0]) return;
    if (files.length > 1 || items[0]?.webkitGetAsEntry()?.isDirectory) {
      toast.warning('Drop one archive or file. For a folder, zip it or use assay push.');
    } else start(files[0]);
  }

  return (
    <Stack gap="4">
      <Flex
        h="60"
        px="4"
        borderWidth="1px"
        borderStyle="dashed"
        borderRadius="l3"
        borderColor={hovering ? 'accent.focusRing' : 'border.emphasized'}
        bg={hovering ? 'accent.subtle' : undefined}
        onDragOver={(event) => {
          event.preventDefault();
          setHovering(true);
        }}
        onDragLeave={() => setHovering(false)}
        onDrop={drop}
      >
        {isPending && file ? (
          <UploadProgress file={file} sent={sent} />
        ) : (
          <EmptyState
            icon={FolderUp}
            py="0"
            title="Drop the client's code here"
            description={`A zip, a tar.gz or a single file, up to ${formatBytes(limits.packedSourceBytes)}. The automatic checks start as soon as it is unpacked.`}
          >
            <Button variant="solid" onClick={() => input.current?.click()}>
              Choose a file
            </Button>
          </EmptyState>
        )}
        <input
          ref={input}
          type="file"
          hidden
          onChange={({ target }) => {
            if (target.files?.[0]) start(target.files[0]);
            // Lets the same file be chosen again after a failure.
            target.value = '';
          }}
        />
      </Flex>
      {error && (
        <Notice tone="error">
          <b>{file?.name}</b> wasn't added. {reasonOf(error)}
        </Notice>
      )}
      <PushHint />
    </Stack>
  );
}
