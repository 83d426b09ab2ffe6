import { Box, Flex, Stack } from '@chakra-ui/react';
import type { ReactNode } from 'react';

/** What is read at length, beside the short facts. In a narrow window the facts follow it. */
export function OverviewLayout({ facts, children }: { facts: ReactNode; children: ReactNode }) {
  return (
    <Flex flex="1" minH="0" direction={{ base: 'column', lg: 'row' }} overflowY="auto" position="relative">
      <Box flex="1" minW="0" overflowY={{ lg: 'auto' }} position="relative">
        <Flex
          wrap="wrap"
          gap="2"
          maxW="4xl"
          mx="auto"
          px="5"
          py="5"
          css={{ '& > :not(button)': { w: 'full', mb: '5' } }}
        >
          {children}
        </Flex>
      </Box>
      <Stack
        as="aside"
        aria-label="Facts"
        w={{ lg: '23rem', '2xl': '28rem' }}
        flexShrink="0"
        gap="5"
        p="5"
        overflowY={{ lg: 'auto' }}
        position="relative"
        bg="bg.subtle"
        borderStartWidth={{ lg: '1px' }}
      >
        {facts}
      </Stack>
    </Flex>
  );
}
