import { Box, type BoxProps } from '@chakra-ui/react';
import { useVirtualizer } from '@tanstack/react-virtual';
import { type CSSProperties, type ReactNode, useEffect, useRef } from 'react';

interface VirtualListProps<Item> extends Omit<BoxProps, 'children'> {
  items: readonly Item[];
  rowHeight: number;
  /** The index of the row to keep in view, or -1. */
  current: number;
  /** Renders a row, which must take `style` and have a key. */
  children: (item: Item, style: CSSProperties, index: number) => ReactNode;
}

/** A scrolling list of rows of one height, of which only those in view are rendered. */
export function VirtualList<Item>({ items, rowHeight, current, children, ...rest }: VirtualListProps<Item>) {
  const scroller = useRef<HTMLDivElement>(null);
  const virtualizer = useVirtualizer({
    count: items.length,
    getScrollElement: () => scroller.current,
    estimateSize: () => rowHeight,
    overscan: 10,
    // Part of the next row shows that the list goes on.
    scrollPaddingStart: rowHeight / 2,
    scrollPaddingEnd: rowHeight / 2,
  });

  useEffect(() => {
    if (current >= 0) virtualizer.scrollToIndex(current);
  }, [virtualizer, current]);

  return (
    <Box ref={scroller} flex="1" minH="0" overflowY="auto" {...rest}>
      <div role="presentation" style={{ position: 'relative', height: virtualizer.getTotalSize() }}>
        {virtualizer.getVirtualItems().map(({ index, start }) => {
          const item = items[index];
          return (
            item &&
            children(item, { position: 'absolute', insetInline: 0, top: start, height: rowHeight }, index)
          );
        })}
      </div>
    </Box>
  );
}
