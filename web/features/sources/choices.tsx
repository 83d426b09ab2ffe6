import { chakra } from '@chakra-ui/react';
import { type KeyboardEvent, useId, useState } from 'react';

/** A row of a list whose focus stays in the field above it. */
export const Choice = chakra(
  'div',
  {
    base: {
      display: 'flex',
      alignItems: 'center',
      gap: '2',
      px: '3',
      cursor: 'pointer',
      '& > svg': { color: 'fg.subtle', boxSize: '3.5' },
      _hover: { bg: 'bg.muted' },
      _selected: { bg: 'accent.subtle!' },
    },
  },
  { defaultProps: { role: 'option' } },
);

/**
 * Lets the arrow keys and Enter, pressed in a field, work a list of `Choice`s. Spread `field` into the field,
 * `list` into the list and `choice(index)` into each row. The cursor goes back to the top when `asked` changes.
 */
export function useChoices<Item>(items: readonly Item[], asked: string, onChoose: (item: Item) => void) {
  const id = useId();
  const [pointed, setPointed] = useState({ asked, index: 0 });
  const cursor = Math.min(pointed.asked === asked ? pointed.index : 0, items.length - 1);

  function choose(index: number) {
    const item = items[index];
    setPointed({ asked, index });
    if (item !== undefined) onChoose(item);
  }

  function onKeyDown(event: KeyboardEvent) {
    const step = { ArrowDown: 1, ArrowUp: -1, Enter: 0 }[event.key];
    if (step === undefined || cursor < 0 || event.nativeEvent.isComposing) return;
    event.preventDefault();
    if (step === 0) choose(cursor);
    else setPointed({ asked, index: (cursor + step + items.length) % items.length });
  }

  return {
    field: { onKeyDown, 'aria-controls': id, 'aria-activedescendant': cursor < 0 ? undefined : id + cursor },
    list: { id, role: 'listbox', tabIndex: -1, items, current: cursor },
    choice: (index: number) => ({
      id: id + index,
      'aria-selected': index === cursor,
      onClick: () => choose(index),
    }),
  };
}

/** Stands in for a list that has nothing to show. */
export const NoChoices = chakra(
  'p',
  { base: { flex: '1', p: '6', textAlign: 'center', color: 'fg.muted', overflowWrap: 'anywhere' } },
  { defaultProps: { role: 'status' } },
);
