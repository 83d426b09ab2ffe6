import { Box, chakra, Flex } from '@chakra-ui/react';
import { ChevronRight } from 'lucide-react';
import { type ReactNode, useState } from 'react';

const Toggle = chakra('button', {
  base: {
    display: 'flex',
    alignItems: 'center',
    gap: '3',
    flex: '1',
    minW: '0',
    px: '4',
    py: '3',
    textAlign: 'start',
    cursor: 'pointer',
    outlineOffset: '-2px!',
    '& > svg': { color: 'fg.subtle', flexShrink: 0, transition: 'rotate 120ms' },
    '&[aria-expanded=true] > svg': { rotate: '90deg' },
  },
});

interface FoldProps {
  summary: ReactNode;
  actions?: ReactNode;
  startsOpen?: boolean;
  children: ReactNode;
}

/** A row of a list, which opens in place. Once opened it stays mounted, so that closing it loses no typing. */
export function Fold({ summary, actions, startsOpen, children }: FoldProps) {
  const [open, setOpen] = useState<boolean | undefined>(startsOpen || undefined);
  return (
    <li>
      <Flex align="center" _hover={{ bg: 'bg.subtle' }}>
        <Flex as="h3" flex="1" minW="0">
          <Toggle type="button" aria-expanded={Boolean(open)} onClick={() => setOpen(!open)}>
            <ChevronRight />
            {summary}
          </Toggle>
        </Flex>
        {actions}
      </Flex>
      {open !== undefined && <Box hidden={!open}>{children}</Box>}
    </li>
  );
}
