import { chakra, Dialog, Flex, Kbd, Portal, Text } from '@chakra-ui/react';
import { Search } from 'lucide-react';
import { type KeyboardEvent, useEffect, useState } from 'react';
import { useFocusReturn } from '#web/ui/focus.ts';
import { Spinner } from '#web/ui/spinner.tsx';
import { Notice } from '#web/ui/states.tsx';
import { reasonOf } from '#web/ui/toast.tsx';
import { type Entry, useEntries } from './entries.tsx';
import { ACTIVE_ID, EntryList, LIST_ID } from './entry-list.tsx';

const hints = { '↑ ↓': 'Move', Enter: 'Open', Esc: 'Close' };

export function CommandPalette({ onClose }: { onClose: () => void }) {
  const [text, setText] = useState('');
  const [pointed, setPointed] = useState<string>();
  const [entered, setEntered] = useState(false);
  const { entries, searching, error } = useEntries(text.trim());
  const active = entries.find(({ key }) => key === pointed) ?? entries[0];
  useFocusReturn();

  function choose(entry: Entry) {
    onClose();
    entry.run();
  }

  // Enter, pressed ahead of the server's answer, waits for it rather than open a hit of the text before.
  useEffect(() => {
    if (!entered || (searching && !pointed && !active?.isCommand)) return;
    setEntered(false);
    if (active) choose(active);
  });

  function onKeyDown(event: KeyboardEvent) {
    if (event.nativeEvent.isComposing) return;
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (step || event.key === 'Enter') event.preventDefault();
    if (event.key === 'Enter') setEntered(true);
    if (step && active) setPointed(entries.at((entries.indexOf(active) + step) % entries.length)?.key);
  }

  return (
    <Dialog.Root open onOpenChange={onClose} size="lg" motionPreset="none">
      <Portal>
        <Dialog.Backdrop />
        <Dialog.Positioner px="4">
          <Dialog.Content aria-label="Command palette" mt="14vh" mb="0" overflow="hidden">
            <Flex align="center" gap="2.5" px="4" borderBottomWidth="1px" color="fg.subtle">
              <Search />
              <chakra.input
                autoFocus
                role="combobox"
                aria-label="Search"
                aria-expanded
                aria-autocomplete="list"
                aria-controls={LIST_ID}
                aria-activedescendant={active && ACTIVE_ID}
                placeholder="Find a project, quote, client or finding, or type a command"
                maxLength={200}
                autoComplete="off"
                spellCheck={false}
                flex="1"
                h="12"
                bg="transparent"
                color="fg"
                textStyle="md"
                outline="none!"
                value={text}
                onChange={({ target }) => {
                  setText(target.value);
                  setPointed(undefined);
                  setEntered(false);
                }}
                onKeyDown={onKeyDown}
              />
              {searching && <Spinner size="small" />}
            </Flex>
            <EntryList
              entries={entries}
              active={active}
              onPoint={({ key }) => setPointed(key)}
              onChoose={choose}
            />
            {error && (
              <Notice tone="error" m="2">
                {reasonOf(error)}
              </Notice>
            )}
            {!active && !error && (
              <Text role="status" px="4" py="8" textAlign="center" color="fg.muted" truncate>
                {searching ? 'Searching…' : `Nothing matches "${text.trim()}"`}
              </Text>
            )}
            <Flex gap="4" px="4" py="2" borderTopWidth="1px" textStyle="xs" color="fg.muted">
              {Object.entries(hints).map(([keys, effect]) => (
                <span key={keys}>
                  <Kbd me="1">{keys}</Kbd> {effect}
                </span>
              ))}
            </Flex>
          </Dialog.Content>
        </Dialog.Positioner>
      </Portal>
    </Dialog.Root>
  );
}
