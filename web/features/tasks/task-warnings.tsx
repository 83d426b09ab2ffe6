import { Box, Span, Text } from '@chakra-ui/react';
import { countOf } from '#shared/domain/common/format.ts';
import { splitFile } from '#shared/domain/sources/location.ts';
import { Notice } from '#web/ui/states.tsx';
import { reasonOf } from '#web/ui/toast.tsx';
import { useResults } from './results.ts';

/** What limited the analysis. It is never folded away: "no findings" means little for a file that didn't compile. */
export function TaskWarnings({ tid, count }: { tid: string; count: number }) {
  const { data: warnings, error } = useResults(tid, 'warnings');
  return (
    <Notice tone="warning">
      <Text fontWeight="medium">{countOf(count, 'warning')}: the analysis may be incomplete</Text>
      {error && reasonOf(error)}
      <Box as="ul" aria-label="Warnings" tabIndex={0} maxH="32" overflowY="auto" textStyle="xs">
        {warnings?.map(({ file, reason }) => (
          <Box as="li" key={`${file}:${reason}`} mt="1.5" whiteSpace="pre-wrap">
            {file && (
              <Span fontFamily="mono" fontWeight="medium">
                {splitFile(file).path}:{' '}
              </Span>
            )}
            {reason}
          </Box>
        ))}
      </Box>
    </Notice>
  );
}
