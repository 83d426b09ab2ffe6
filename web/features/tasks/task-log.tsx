import { Box, chakra, Flex, type FlexProps, Heading } from '@chakra-ui/react';
import { useLayoutEffect, useRef } from 'react';
import { Toolbar } from '#web/ui/page.tsx';

/** Follows new lines, unless the user has scrolled up to read. `placeholder` stands in for an empty log. */
export function TaskLog({
  lines,
  placeholder,
  ...rest
}: FlexProps & { lines: string[]; placeholder: string }) {
  const scroller = useRef<HTMLDivElement>(null);
  const following = useRef(true);

  useLayoutEffect(() => {
    if (following.current) scroller.current?.scrollTo({ top: scroller.current.scrollHeight });
  });

  return (
    <Flex direction="column" minH="0" bg="bg.subtle" borderTopWidth="1px" {...rest}>
      <Toolbar minH="9" border="none">
        <Heading size="sm">Log</Heading>
      </Toolbar>
      <Box
        ref={scroller}
        role="log"
        aria-label="Log"
        tabIndex={0}
        flex="1"
        overflowY="auto"
        onScroll={({ currentTarget: { scrollHeight, scrollTop, clientHeight } }) => {
          following.current = scrollHeight - scrollTop - clientHeight < 24;
        }}
      >
        <chakra.pre
          px="5"
          pb="3"
          fontFamily="mono"
          fontSize="xs"
          lineHeight="1.25rem"
          color="fg.muted"
          whiteSpace="pre-wrap"
          overflowWrap="anywhere"
        >
          {lines.join('\n') || placeholder}
        </chakra.pre>
      </Box>
    </Flex>
  );
}
