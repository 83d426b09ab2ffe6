import { Box, Flex, type FlexProps, Span } from '@chakra-ui/react';

/** Rounded so that 0% means nothing and 100% everything. */
export const percentOf = (done: number, whole: number) =>
  done > 0 ? Math.max(Math.floor((100 * done) / whole), 1) : 0;

/** How much of something is done, as a thin bar and a percentage. */
export function Meter({ done, whole, ...rest }: FlexProps & { done: number; whole: number }) {
  const percent = percentOf(done, whole);
  return (
    <Flex role="meter" aria-valuenow={percent} align="center" gap="2" {...rest}>
      <Box flex="1" h="1" borderRadius="full" bg="bg.emphasized" overflow="hidden">
        <Box h="full" bg="green.solid" style={{ width: `${percent}%` }} />
      </Box>
      <Span w="9" textAlign="end" textStyle="xs" color="fg.muted" fontVariantNumeric="tabular-nums">
        {percent}%
      </Span>
    </Flex>
  );
}
