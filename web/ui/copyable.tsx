import { Code, Flex, Stack, Text } from '@chakra-ui/react';
import { Copy } from 'lucide-react';
import { IconButton } from './button.tsx';
import { copy } from './copy.ts';

/** A secret or a command, with a button that copies it. */
export function Copyable({ what, text }: { what: string; text: string }) {
  return (
    <Stack role="group" aria-label={what} gap="1.5">
      <Text fontWeight="medium">{what}</Text>
      <Flex align="start" gap="2" p="1.5" ps="3" borderWidth="1px" borderRadius="l2" bg="bg.subtle">
        <Code variant="plain" flex="1" px="0" py="1.5" wordBreak="break-all" userSelect="all">
          {text}
        </Code>
        <IconButton
          data-autofocus
          size="xs"
          aria-label={`Copy ${what.toLowerCase()}`}
          onClick={() => copy(text, what)}
        >
          <Copy />
        </IconButton>
      </Flex>
    </Stack>
  );
}
