import { Flex, Heading, Stack, Text } from '@chakra-ui/react';
import { Link } from 'react-router';
import type { NewCode, Round } from '#shared/domain/rounds/round.ts';
import { knownSource, rootOf } from '#shared/domain/sources/source.ts';
import { Loaded } from '#web/components/loaded.tsx';
import { paths } from '#web/components/navigation/paths.ts';
import { DiffView } from '#web/components/sources/diff-view.tsx';
import { Button } from '#web/ui/button.tsx';
import { useDiffs } from './queries.ts';

export function summaryOf({ beforePath, afterPath, added, removed, opaque }: NewCode): string {
  if (opaque) return 'Binary, or too large to compare';
  if (!beforePath) return `New file · +${added}`;
  if (!afterPath) return `Deleted file · −${removed}`;
  return `${beforePath === afterPath ? 'Edited' : 'Renamed and edited'} · +${added} −${removed}`;
}

/** A file's changes that no finding accounts for. */
export function NewCodePane({ file, round }: { file: NewCode; round: Round }) {
  return (
    <Stack as="article" aria-label={file.path} tabIndex={0} flex="1" minW="0" overflowY="auto" p="5" gap="3">
      <Flex align="start" justify="space-between" gap="3">
        <Heading overflowWrap="anywhere">{file.path}</Heading>
        {file.afterPath && (
          <Button asChild size="xs">
            <Link to={paths.code(round.pid, { source: rootOf(knownSource(round.to)), file: file.path })}>
              Open the file
            </Link>
          </Button>
        )}
      </Flex>
      <Text color="fg.muted">
        {summaryOf(file)}. These changes belong to no finding, so nobody has read them yet.
      </Text>
      <Loaded query={useDiffs(round, { file: file.path })}>
        {(diffs) => diffs.map((diff, at) => <DiffView key={at} diff={diff} before="Before" after="After" />)}
      </Loaded>
    </Stack>
  );
}
