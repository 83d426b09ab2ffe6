import { Button, CloseButton, Flex, HStack, IconButton, Span } from '@chakra-ui/react';
import { Link2, Search } from 'lucide-react';
import { type ReactNode, useMemo, useRef } from 'react';
import type { Finding } from '#shared/domain/finding.ts';
import { countOf } from '#shared/domain/format.ts';
import { fileId } from '#shared/domain/location.ts';
import type { SourceFile } from '#shared/domain/snapshot.ts';
import { SourceFileView } from '#web/ui/code/source-file.tsx';
import { copy } from '#web/ui/copy.ts';
import { FilePath } from '#web/ui/file-path.tsx';
import { modKey, useHotkeys } from '#web/ui/hotkeys.ts';
import { Toolbar } from '#web/ui/page.tsx';
import { Count } from '#web/ui/tag.tsx';
import { useCodeAddress } from './code-address.ts';
import { FileFindingsMenu, LineFindings, marksIn } from './file-findings.tsx';

interface FilePaneProps {
  root: string;
  file: SourceFile;
  findings: readonly Finding[] | undefined;
  /** Comes before the path. */
  leading: ReactNode;
  /** What the user can do with the selected lines. */
  lineActions: ReactNode;
}

export function FilePane({ root, file, findings, leading, lineActions }: FilePaneProps) {
  const { lines, selectLines } = useCodeAddress();
  const marks = useMemo(() => marksIn(fileId(root, file.path), findings ?? []), [root, file, findings]);
  const view = useRef<{ find: () => void }>(null);
  const find = () => view.current?.find();
  // The browser's own search would see only the lines that are rendered.
  useHotkeys({ 'mod+f': find, Escape: lines && (() => selectLines(undefined)) });

  return (
    <Flex as="section" aria-label="File" direction="column" flex="1" minW="0" position="relative">
      <Toolbar px="2">
        {leading}
        <FilePath path={file.path} />
        <Count ms="1" me="auto" flexShrink="0" hideBelow="xl">
          {!file.binary && countOf(file.lines, 'line')}
          {file.loc > 0 && ` · ${countOf(file.loc, 'LOC', 'LOC')}`}
        </Count>
        <FileFindingsMenu marks={marks} onJump={selectLines} />
        <IconButton
          size="xs"
          variant="ghost"
          aria-label="Find in file"
          title={`Find in file (${modKey} F)`}
          onClick={find}
        >
          <Search />
        </IconButton>
      </Toolbar>
      <SourceFileView
        ref={view}
        root={root}
        path={file.path}
        lines={lines}
        marks={marks}
        onSelect={selectLines}
        noteFor={(line) => <LineFindings marks={marks.filter(({ start }) => start === line)} />}
      />
      {lines && (
        <HStack
          role="toolbar"
          aria-label="Selected lines"
          position="absolute"
          bottom="5"
          insetStart="20"
          gap="1"
          p="1.5"
          ps="3"
          bg="bg.panel"
          borderWidth="1px"
          borderRadius="l3"
          boxShadow="floating"
        >
          <Span me="2" fontWeight="medium" whiteSpace="nowrap">
            {lines.start === lines.end ? `Line ${lines.start}` : `Lines ${lines.start}–${lines.end}`}
          </Span>
          {lineActions}
          <Button size="xs" variant="ghost" onClick={() => copy(location.href, 'Link')}>
            <Link2 /> Copy link
          </Button>
          <CloseButton size="xs" aria-label="Clear the selection" onClick={() => selectLines(undefined)} />
        </HStack>
      )}
    </Flex>
  );
}
