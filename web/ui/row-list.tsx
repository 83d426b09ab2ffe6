import { type ComponentProps, type KeyboardEvent, type ReactNode, useCallback, useRef } from 'react';
import { isFocusIdle } from './focus.ts';
import { LIST_ROW_HEIGHT } from './list-row.ts';
import { VirtualList } from './virtual-list.tsx';

/** What to spread into a `ListRow`, and into its button. */
interface RowProps {
  row: Pick<ComponentProps<'div'>, 'style' | 'aria-posinset' | 'aria-setsize'>;
  button: ComponentProps<'button'>;
}

interface RowListProps<Item> {
  label: string;
  items: readonly Item[];
  /** The index of the open item, or -1. */
  at: number;
  onOpen: (item: Item) => void;
  children: (item: Item, props: RowProps, index: number) => ReactNode;
}

/** The list beside a detail pane. Tab stops at the open row alone, and the arrow keys, Home and End open another. */
export function RowList<Item>({ label, items, at, onOpen, children }: RowListProps<Item>) {
  // Stays true when the focused row is removed, as by triage or by scrolling, since React reports no blur then.
  const hadFocus = useRef(false);

  const takeFocus = useCallback((button: HTMLButtonElement | null) => {
    const isInList = button?.closest('[role=list]')?.contains(document.activeElement);
    if (isInList || (hadFocus.current && isFocusIdle())) button?.focus({ preventScroll: true });
  }, []);

  function onKeyDown(event: KeyboardEvent) {
    const index = { ArrowDown: at + 1, ArrowUp: at - 1, Home: 0, End: items.length - 1 }[event.key];
    if (index === undefined) return;
    event.preventDefault();
    const item = items[index];
    if (item) onOpen(item);
  }

  return (
    <VirtualList
      role="list"
      aria-label={label}
      items={items}
      rowHeight={LIST_ROW_HEIGHT}
      current={at}
      onKeyDown={onKeyDown}
      onFocus={() => {
        hadFocus.current = true;
      }}
      onBlur={() => {
        hadFocus.current = false;
      }}
    >
      {(item, style, index) => {
        const row = { style, 'aria-posinset': index + 1, 'aria-setsize': items.length };
        const button = {
          ref: index === at ? takeFocus : undefined,
          'aria-current': index === at,
          tabIndex: index === Math.max(at, 0) ? 0 : -1,
          onClick: () => onOpen(item),
        };
        return children(item, { row, button }, index);
      }}
    </VirtualList>
  );
}
