import { Box, Flex, Span } from '@chakra-ui/react';
import { type KeyboardEvent, type RefObject, useId, useState } from 'react';
import { searchable } from '#shared/domain/common/search-text.ts';
import { useNameOf } from '#web/api/people.ts';
import { Person } from '#web/components/people/person.tsx';
import { typeInto } from '#web/ui/form/type-into.ts';

const OFFERED = 6;

/** The local part, unless someone else on the project has the same one. */
function handleOf(address: string, people: readonly string[]) {
  const [local] = address.split('@');
  return people.some((other) => other !== address && other.startsWith(`${local}@`)) ? address : local;
}

/** Completes "@…" at the caret from `people`. Spread `handlers` into the textarea, and show `list` below it. */
export function useMentions(textarea: RefObject<HTMLTextAreaElement | null>, people: readonly string[]) {
  const id = useId();
  const nameOf = useNameOf();
  const [typed, setTyped] = useState<string>();
  const [active, setActive] = useState(0);
  const matches = (address: string, start: string) =>
    [address, ...searchable(nameOf(address)).split(' ')].some((word) => word.startsWith(start));
  const offered =
    typed === undefined
      ? []
      : people.filter((address) => matches(address, searchable(typed))).slice(0, OFFERED);
  const isOpen = offered.length > 0;

  const typedAt = ({ value, selectionEnd }: HTMLTextAreaElement) =>
    /(?:^|[\s(])@([\p{L}\d_.+'-]*)$/u.exec(value.slice(Math.max(0, selectionEnd - 80), selectionEnd))?.[1];

  function choose(address: string | undefined) {
    const box = textarea.current;
    const start = box && typedAt(box);
    if (!box || !address || typeof start !== 'string') return setTyped(undefined);
    box.setSelectionRange(box.selectionEnd - start.length, box.selectionEnd);
    typeInto(box, `${handleOf(address, people)} `);
  }

  function onKeyDown(event: KeyboardEvent) {
    const keys: Record<string, () => void> = {
      ArrowDown: () => setActive((active + 1) % offered.length),
      ArrowUp: () => setActive((active + offered.length - 1) % offered.length),
      Enter: () => choose(offered[active]),
      Tab: () => choose(offered[active]),
      Escape: () => setTyped(undefined),
    };
    const action = keys[event.key];
    if (!isOpen || !action || event.ctrlKey || event.metaKey || event.nativeEvent.isComposing) return;
    event.preventDefault();
    event.stopPropagation();
    action();
  }

  const handlers = {
    onKeyDown,
    onInput({ currentTarget }: { currentTarget: HTMLTextAreaElement }) {
      setTyped(typedAt(currentTarget));
      setActive(0);
    },
    onClick: () => setTyped(undefined),
    onBlurCapture: () => setTyped(undefined),
    'aria-controls': isOpen ? id : undefined,
    'aria-activedescendant': isOpen ? `${id}-${active}` : undefined,
  };

  const list = isOpen && (
    <Box
      ref={(box: HTMLElement | null) => void box?.scrollIntoView({ block: 'nearest' })}
      id={id}
      role="listbox"
      aria-label="People"
      position="absolute"
      top="calc(100% + 2px)"
      zIndex="dropdown"
      w="72"
      maxW="full"
      p="1"
      bg="bg.panel"
      borderWidth="1px"
      borderRadius="l3"
      boxShadow="floating"
    >
      {offered.map((address, index) => (
        <Flex
          key={address}
          id={`${id}-${index}`}
          role="option"
          aria-selected={index === active}
          justify="space-between"
          gap="3"
          px="2"
          py="1"
          borderRadius="l2"
          cursor="pointer"
          _selected={{ bg: 'bg.emphasized' }}
          onMouseMove={() => setActive(index)}
          onMouseDown={(event) => {
            // The caret stays in the text.
            event.preventDefault();
            choose(address);
          }}
        >
          <Person email={address} />
          <Span color="fg.muted" truncate>
            @{handleOf(address, people)}
          </Span>
        </Flex>
      ))}
    </Box>
  );

  return { handlers, list };
}
