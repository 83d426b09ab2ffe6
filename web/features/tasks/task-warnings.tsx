import { Box, Span, Text } from '@chakra-ui/react';
import { lazy, Suspense, useState } from 'react';
import { countOf } from '#shared/domain/common/format.ts';
import { standInOf } from '#shared/domain/sources/library.ts';
import { splitFile } from '#shared/domain/sources/location.ts';
import type { CheckWarning } from '#shared/domain/tasks/check-result.ts';
import { coverageText, otherWarnings } from '#shared/domain/tasks/coverage.ts';
import type { Task } from '#shared/domain/tasks/task.ts';
import { Button } from '#web/ui/button.tsx';
import { Notice } from '#web/ui/states.tsx';
import { reasonOf } from '#web/ui/toast.tsx';
import { useResults } from './results.ts';

const StandInBrowser = lazy(async () => ({
  default: (await import('#web/components/sources/library-browser.tsx')).StandInBrowser,
}));

/** Opens the npm release that a warning says stood in for a library. */
function StandInButton({ warning }: { warning: string }) {
  const [isOpen, setOpen] = useState(false);
  const standIn = standInOf(warning);
  if (!standIn) return null;
  return (
    <>
      <Button size="2xs" ms="2" bg="bg" aria-label={`Browse ${standIn.name}`} onClick={() => setOpen(true)}>
        Browse
      </Button>
      <Suspense>{isOpen && <StandInBrowser standIn={standIn} onClose={() => setOpen(false)} />}</Suspense>
    </>
  );
}

function Reasons({ label, items = [] }: { label: string; items?: readonly CheckWarning[] }) {
  return (
    <Box as="ul" aria-label={label} tabIndex={0} maxH="32" overflowY="auto" textStyle="xs">
      {items.map(({ file, reason }) => (
        <Box as="li" key={`${file}:${reason}`} mt="1.5" whiteSpace="pre-wrap">
          {file && (
            <Span fontFamily="mono" fontWeight="medium">
              {splitFile(file).path}:{' '}
            </Span>
          )}
          {reason}
          <StandInButton warning={reason} />
        </Box>
      ))}
    </Box>
  );
}

/** What limited the analysis. It is never folded away: "no findings" means nothing for a file that wasn't read. */
export function TaskWarnings({ task: { tid, coverage } }: { task: Task }) {
  const [warnings, notAnalysed] = [useResults(tid, 'warnings'), useResults(tid, 'notAnalysed')];
  const others = notAnalysed.data
    ? otherWarnings({ warnings: warnings.data, notAnalysed: notAnalysed.data })
    : [];
  const error = warnings.error ?? notAnalysed.error;
  return (
    <>
      {error && <Notice tone="error">{reasonOf(error)}</Notice>}
      {coverage && coverage.notAnalysed > 0 && (
        <Notice tone="warning">
          <Text fontWeight="medium">{coverageText(coverage)}</Text>
          <Reasons label="Files not analysed" items={notAnalysed.data} />
        </Notice>
      )}
      {others.length > 0 && (
        <Notice tone={coverage ? 'info' : 'warning'}>
          <Text fontWeight="medium">{countOf(others.length, 'warning')}</Text>
          <Reasons label="Warnings" items={others} />
        </Notice>
      )}
    </>
  );
}
