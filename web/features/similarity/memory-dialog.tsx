import { Box, Flex, Heading, Link, Span, Stack, Text } from '@chakra-ui/react';
import { Check, Plus } from 'lucide-react';
import { useState } from 'react';
import { Link as RouterLink } from 'react-router';
import { findingApi } from '#shared/contracts/finding.ts';
import { similarityApi } from '#shared/contracts/similarity.ts';
import { findingStatuses } from '#shared/domain/findings/finding.ts';
import { percent } from '#shared/domain/similarity/similarity.ts';
import { splitFile } from '#shared/domain/sources/location.ts';
import { useApiMutation } from '#web/api/mutations.ts';
import { useMay, useProject } from '#web/api/project.ts';
import { Markdown } from '#web/components/editing/markdown.tsx';
import { FindingTitle } from '#web/components/findings/finding-title.tsx';
import { SeverityTag } from '#web/components/findings/severity-tag.tsx';
import { paths } from '#web/components/navigation/paths.ts';
import { SideBySide } from '#web/components/sources/side-by-side.tsx';
import { Button } from '#web/ui/button.tsx';
import { Dialog } from '#web/ui/dialog.tsx';
import { LIST_ROW_HEIGHT, ListRow } from '#web/ui/list-row.ts';
import { type Recollection, titleOf } from './recollection.ts';

interface Props {
  file: string;
  memory: Recollection;
}

function Adopt({ file, memory: { pid: from, finding, adoptedAs, on } }: Props) {
  const { pid } = useProject();
  const mayAuthor = useMay('author');
  const adopt = useApiMutation(similarityApi.adopt, {
    success: 'Finding adopted as a hidden draft',
    failure: 'The finding could not be adopted',
    invalidates: [findingApi.list, similarityApi.memory],
  });
  const fid = adoptedAs ?? adopt.data?.fid;
  if (fid)
    return (
      <Button asChild size="xs">
        <RouterLink to={paths.findings(pid, { fid })}>
          <Check /> Open the adopted finding
        </RouterLink>
      </Button>
    );
  if (!mayAuthor || !from || !finding) return null;
  const body = { file, line: on.start, from: { pid: from, fid: finding.fid } };
  return (
    <Button
      size="xs"
      variant="solid"
      loading={adopt.isPending}
      onClick={() => adopt.mutate({ params: { pid }, body })}
    >
      <Plus /> Adopt
    </Button>
  );
}

function Detail({ file, memory }: Props) {
  const here = useProject();
  const { pid, project = '', finding, match, similarity, on } = memory;
  const { root: source, path } = splitFile(file);
  return (
    <Stack flex="1" minW="0" gap="3" px="5" py="4" overflowY="auto">
      <Flex align="start" justify="space-between" gap="3">
        <Heading overflowWrap="anywhere">
          <FindingTitle>{titleOf(memory)}</FindingTitle>
        </Heading>
        <Adopt file={file} memory={memory} />
      </Flex>
      <Text color="fg.muted">
        {pid && finding && (
          <>
            <SeverityTag severity={finding.severity} /> {findingStatuses[finding.status].label} in{' '}
            <Link asChild>
              <RouterLink to={paths.findings(pid, { fid: finding.fid })}>{project}</RouterLink>
            </Link>
            .{' '}
          </>
        )}
        {similarity === 1
          ? 'The code is the same, names aside.'
          : `The code is ${percent(similarity)} alike.`}
      </Text>
      {finding && <Markdown>{finding.description}</Markdown>}
      <Box flexShrink="0">
        <SideBySide
          ours={{ ...on, label: here.name, source, path }}
          theirs={match && pid ? { ...match, label: project, owner: { pid } } : undefined}
        />
        {match && similarity < 1 && (
          <Text mt="1.5" textStyle="xs" color="fg.muted">
            Tinted lines are those in which the two differ.
          </Text>
        )}
      </Box>
    </Stack>
  );
}

interface MemoryDialogProps {
  file: string;
  memories: Recollection[];
  first: number;
  onClose: () => void;
}

/** Each earlier finding beside the code that it was about, to judge whether it holds here too. */
export function MemoryDialog({ file, memories, first, onClose }: MemoryDialogProps) {
  const [chosen, setChosen] = useState(first);
  const open = memories[chosen];
  return (
    <Dialog size="cover" title="Earlier findings on this code" onClose={onClose}>
      <Flex flex="1" minH="0" mt="2" borderTopWidth="1px">
        <Box
          role="list"
          aria-label="Earlier findings"
          w="72"
          flexShrink="0"
          overflowY="auto"
          borderEndWidth="1px"
        >
          {memories.map((memory, at) => (
            <ListRow key={at} h={`${LIST_ROW_HEIGHT}px`}>
              <button type="button" aria-current={at === chosen} onClick={() => setChosen(at)}>
                <Span display="block" truncate fontWeight="medium">
                  <FindingTitle>{titleOf(memory)}</FindingTitle>
                </Span>
                <Span display="block" mt="1" truncate textStyle="xs" color="fg.muted">
                  {[
                    memory.adoptedAs && 'Adopted',
                    `${percent(memory.similarity)} alike`,
                    memory.project,
                    memory.on.name,
                  ]
                    .filter(Boolean)
                    .join(' · ')}
                </Span>
              </button>
            </ListRow>
          ))}
        </Box>
        {open && <Detail key={chosen} file={file} memory={open} />}
      </Flex>
    </Dialog>
  );
}
