import { Box, Link, Span, Stack } from '@chakra-ui/react';
import { Link as RouterLink } from 'react-router';
import { splitFile } from '#shared/domain/sources/location.ts';
import type { Task } from '#shared/domain/tasks/task.ts';
import { Loaded } from '#web/components/loaded.tsx';
import { paths } from '#web/components/navigation/paths.ts';
import { PocTag } from '#web/components/pocs/poc-tag.tsx';
import { Printed, RunOutput } from '#web/components/pocs/run-output.tsx';
import { Fold } from '#web/ui/fold.tsx';
import { useResults } from './results.ts';

export function PocResults({ task: { pid, tid } }: { task: Task }) {
  return (
    <Loaded query={useResults(tid, 'pocResults')}>
      {(results) => (
        <Box as="ul" flex="1" minH="0" overflowY="auto" divideY="1px">
          {results.map((result) => (
            <Fold
              key={result.file}
              startsOpen={results.length === 1}
              summary={
                <>
                  <Span flex="1" truncate fontWeight="medium">
                    {result.title}
                  </Span>
                  <PocTag runs={[{ sid: splitFile(result.file).root ?? '', outcome: result.outcome }]} />
                </>
              }
            >
              <Stack gap="4" ps="11" pe="5" pb="4">
                {result.reason && <Printed>{result.reason}</Printed>}
                <RunOutput pid={pid} result={result} />
                <Link asChild alignSelf="start">
                  <RouterLink to={paths.findings(pid, { fid: result.fid })}>Open the finding</RouterLink>
                </Link>
              </Stack>
            </Fold>
          ))}
        </Box>
      )}
    </Loaded>
  );
}
