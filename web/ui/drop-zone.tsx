import { Flex, Progress, Text } from '@chakra-ui/react';
import type { LucideIcon } from 'lucide-react';
import { type DragEvent, type ReactNode, useRef, useState } from 'react';
import { formatBytes } from '#shared/domain/common/limits.ts';
import { Button } from './button.tsx';
import { EmptyState } from './states.tsx';
import { toast } from './toast.tsx';

interface Sending {
  file: File;
  sent: number;
  /** What the server does once it has the bytes. */
  afterwards: string;
}

function SendingProgress({ file, sent, afterwards }: Sending) {
  const arrived = sent >= file.size;
  return (
    <Progress.Root
      value={arrived ? null : (100 * sent) / file.size}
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
        {arrived ? afterwards : `Sent ${formatBytes(sent)} of ${formatBytes(file.size)}`}
      </Text>
    </Progress.Root>
  );
}

interface DropZoneProps {
  icon: LucideIcon;
  title: string;
  description: string;
  onFile: (file: File) => void;
  /** Takes a dropped folder, or several files. Without it they are turned down. */
  onEntries?: (entries: FileSystemEntry[]) => void;
  /** More buttons. */
  children?: ReactNode;
  sending?: Sending;
}

/** Takes one file, dropped or chosen, and shows its progress. */
export function DropZone({ onFile, onEntries, children, sending, ...invitation }: DropZoneProps) {
  const [hovering, setHovering] = useState(false);
  const input = useRef<HTMLInputElement>(null);

  function drop(event: DragEvent) {
    event.preventDefault();
    setHovering(false);
    const { files, items } = event.dataTransfer;
    if (sending || !files[0]) return;
    const entries = [...items].flatMap((item) => item.webkitGetAsEntry() ?? []);
    if (files.length === 1 && !entries[0]?.isDirectory) onFile(files[0]);
    else if (onEntries) onEntries(entries);
    else toast.warning('Drop one file at a time.');
  }

  return (
    <Flex
      h="60"
      flexShrink="0"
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
      {sending ? (
        <SendingProgress {...sending} />
      ) : (
        <EmptyState py="0" {...invitation}>
          <Button
            variant={children ? 'outline' : 'solid'}
            data-autofocus
            onClick={() => input.current?.click()}
          >
            Choose a file
          </Button>
          {children}
        </EmptyState>
      )}
      <input
        ref={input}
        type="file"
        hidden
        onChange={({ target }) => {
          if (target.files?.[0]) onFile(target.files[0]);
          // Lets the same file be chosen again after a failure.
          target.value = '';
        }}
      />
    </Flex>
  );
}
