import { chakra, Dialog, Flex, Portal, Span } from '@chakra-ui/react';
import fuzzysort from 'fuzzysort';
import { File, Search } from 'lucide-react';
import { useMemo, useState } from 'react';
import { baseName } from '#shared/domain/sources/location.ts';
import { isSideCode } from '#shared/domain/sources/scope.ts';
import type { SourceFile } from '#shared/domain/sources/snapshot.ts';
import { useFocusReturn } from '#web/ui/focus.ts';
import { VirtualList } from '#web/ui/virtual-list.tsx';
import { Choice, NoChoices, useChoices } from './choices.tsx';

const SHOWN = 100;
const ROW_HEIGHT = 32;

/** Of two files of one name, the client's own comes before a test's or a library's. */
const SIDE_CODE_WEIGHT = 0.85;

interface Match {
  path: string;
  /** Of the letters that matched. */
  indexes: readonly number[];
}

function matchesOf(files: readonly SourceFile[], typed: string): Match[] {
  if (typed === '') {
    const isOwnCode = ({ path, loc }: SourceFile) => loc > 0 && !isSideCode(path);
    return [...files.filter(isOwnCode), ...files.filter((file) => !isOwnCode(file))]
      .slice(0, SHOWN)
      .map(({ path }) => ({ path, indexes: [] }));
  }
  return fuzzysort
    .go(typed, files, {
      key: 'path',
      limit: SHOWN,
      threshold: 0,
      scoreFn: ({ score, target }) => score * (isSideCode(target) ? SIDE_CODE_WEIGHT : 1),
    })
    .map(({ target, indexes }) => ({ path: target, indexes }));
}

function Letters({ match, from, to }: { match: Match; from: number; to?: number }) {
  return match.path
    .slice(from, to)
    .split('')
    .map((letter, at) => (match.indexes.includes(from + at) ? <b key={at}>{letter}</b> : letter));
}

interface GoToFileProps {
  files: readonly SourceFile[];
  onOpen: (path: string, line?: number) => void;
  onClose: () => void;
}

/** Finds a file by some of its path's letters. `:120` after them goes to that line. */
export function GoToFile({ files, onOpen, onClose }: GoToFileProps) {
  useFocusReturn();
  const [text, setText] = useState('');
  const [, typed = '', line] = /^(.*?)(?::(\d*))?$/.exec(text.trim()) ?? [];
  const matches = useMemo(() => matchesOf(files, typed), [files, typed]);
  const { field, list, choice } = useChoices(matches, typed, ({ path }) => {
    onClose();
    onOpen(path, Number(line) || undefined);
  });

  return (
    <Dialog.Root open onOpenChange={onClose} size="lg" motionPreset="none" restoreFocus={false}>
      <Portal>
        <Dialog.Backdrop />
        <Dialog.Positioner px="4">
          <Dialog.Content aria-label="Go to file" mt="14vh" mb="0" overflow="hidden">
            <Flex align="center" gap="2.5" px="4" borderBottomWidth="1px" color="fg.subtle">
              <Search />
              <chakra.input
                {...field}
                autoFocus
                role="combobox"
                aria-expanded
                aria-label="File name"
                placeholder="Go to file. Add :120 for a line"
                spellCheck={false}
                css={{
                  flex: '1',
                  h: '12',
                  bg: 'transparent',
                  color: 'fg',
                  textStyle: 'md',
                  outline: 'none!',
                }}
                value={text}
                onChange={({ target }) => setText(target.value)}
              />
            </Flex>
            {matches.length === 0 && <NoChoices>No file matches.</NoChoices>}
            <VirtualList
              {...list}
              aria-label="Files"
              rowHeight={ROW_HEIGHT}
              flex="none"
              maxH="min(26rem, 60vh)"
              css={{ '& b': { color: 'accent.fg', fontWeight: 'semibold' } }}
            >
              {(match, style, index) => {
                const nameAt = match.path.length - baseName(match.path).length;
                return (
                  <Choice
                    key={match.path}
                    {...choice(index)}
                    style={style}
                    px="4"
                    gap="2.5"
                    title={match.path}
                  >
                    <File />
                    <Span truncate flexShrink="0" maxW="80%">
                      <Letters match={match} from={nameAt} />
                    </Span>
                    <Span truncate textStyle="xs" color="fg.muted">
                      <Letters match={match} from={0} to={Math.max(nameAt - 1, 0)} />
                    </Span>
                  </Choice>
                );
              }}
            </VirtualList>
          </Dialog.Content>
        </Dialog.Positioner>
      </Portal>
    </Dialog.Root>
  );
}
