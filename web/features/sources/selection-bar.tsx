import { CloseButton, HStack, Span } from '@chakra-ui/react';
import { Link2 } from 'lucide-react';
import type { ReactNode } from 'react';
import { formatLines } from '#shared/domain/sources/reading.ts';
import { IconButton } from '#web/ui/button.tsx';
import type { Lines } from '#web/ui/code/lines.ts';
import { copy } from '#web/ui/copy.ts';

interface SelectionBarProps {
  lines: Lines;
  onClear: () => void;
  /** What the user can do with the lines. */
  children: ReactNode;
}

/** Floats over the code while lines are selected. */
export function SelectionBar({ lines, onClear, children }: SelectionBarProps) {
  return (
    <HStack
      role="toolbar"
      aria-label="Selected lines"
      position="absolute"
      bottom="5"
      insetStart="20"
      maxW="calc(100% - 6rem)"
      wrap="wrap"
      gap="1"
      p="1.5"
      ps="3"
      bg="bg.panel"
      borderWidth="1px"
      borderRadius="l3"
      boxShadow="floating"
    >
      <Span me="2" fontWeight="medium" whiteSpace="nowrap">
        {formatLines(lines)}
      </Span>
      {children}
      <IconButton
        size="xs"
        variant="ghost"
        aria-label="Copy link"
        title="Copy link"
        onClick={() => copy(location.href, 'Link')}
      >
        <Link2 />
      </IconButton>
      <CloseButton size="xs" aria-label="Clear the selection" onClick={onClear} />
    </HStack>
  );
}
