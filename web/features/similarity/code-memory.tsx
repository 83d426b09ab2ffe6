import { Flex, Span } from '@chakra-ui/react';
import { History } from 'lucide-react';
import { lazy, Suspense, useMemo, useState } from 'react';
import { similarityApi } from '#shared/contracts/similarity.ts';
import { countOf } from '#shared/domain/common/format.ts';
import { percent } from '#shared/domain/similarity/similarity.ts';
import { splitFile } from '#shared/domain/sources/location.ts';
import { useEngagement } from '#web/api/project.ts';
import { useApi } from '#web/api/queries.ts';
import { FindingTitle } from '#web/components/findings/finding-title.tsx';
import { SeverityTag } from '#web/components/findings/severity-tag.tsx';
import { KeyButton } from '#web/ui/key-button.tsx';
import { Panel } from '#web/ui/page.tsx';
import { Count } from '#web/ui/tag.tsx';
import { type Recollection, titleOf } from './recollection.ts';

const MemoryDialog = lazy(async () => ({ default: (await import('./memory-dialog.tsx')).MemoryDialog }));

function Line({ memory, onOpen }: { memory: Recollection; onOpen: () => void }) {
  return (
    <Flex
      as="button"
      w="full"
      align="center"
      gap="2"
      px="2.5"
      py="1.5"
      textAlign="start"
      cursor="pointer"
      _hover={{ bg: 'bg.muted' }}
      onClick={onOpen}
    >
      <History />
      {memory.finding && <SeverityTag severity={memory.finding.severity} />}
      <Span flex="1" truncate fontWeight={memory.finding && 'medium'}>
        <FindingTitle>{titleOf(memory)}</FindingTitle>
      </Span>
      <Count>{[memory.project, `${percent(memory.similarity)} alike`].filter(Boolean).join(' · ')}</Count>
    </Flex>
  );
}

/** What other projects found in a file's functions, by the file's id: as marks, as lines under them, and as a button. */
export function useCodeMemory(file: string) {
  const { pid, qid } = useEngagement();
  const enabled = !qid && splitFile(file).path !== '';
  const { data } = useApi(
    similarityApi.memory,
    { params: { pid }, query: { file } },
    { enabled, retry: false },
  );
  const memories = useMemo(
    () =>
      data?.flatMap(({ memories, ...on }) => memories.map((memory): Recollection => ({ ...memory, on }))) ??
      [],
    [data],
  );
  const marks = useMemo(
    () =>
      memories.map((memory) => ({
        start: memory.on.start,
        end: memory.on.start,
        palette: 'purple',
        title: `Found before: ${titleOf(memory)}`,
      })),
    [memories],
  );
  const [opened, setOpened] = useState<{ file: string; at: number }>();

  function linesAt(line: number) {
    const lines = memories.flatMap((memory, at) =>
      memory.on.start === line ? (
        <Line key={at} memory={memory} onOpen={() => setOpened({ file, at })} />
      ) : (
        []
      ),
    );
    return (
      lines.length > 0 && (
        <Panel bg="bg.panel" textStyle="sm" divideY="1px">
          {lines}
        </Panel>
      )
    );
  }

  const button = memories.length > 0 && (
    <>
      <KeyButton hotkey="e" variant="subtle" colorPalette="purple" onClick={() => setOpened({ file, at: 0 })}>
        <History /> {countOf(memories.length, 'earlier finding')}
      </KeyButton>
      {opened?.file === file && (
        <Suspense>
          <MemoryDialog
            file={file}
            memories={memories}
            first={opened.at}
            onClose={() => setOpened(undefined)}
          />
        </Suspense>
      )}
    </>
  );
  return { marks, linesAt, button };
}
