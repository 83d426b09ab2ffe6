import { Flex, Span } from '@chakra-ui/react';
import { ArrowDown, ArrowUp } from 'lucide-react';
import { Button, IconButton } from '#web/ui/button.tsx';
import { confirm } from '#web/ui/dialog.tsx';
import { useHotkeys } from '#web/ui/hotkeys.ts';
import type { Selection } from './selection.ts';

const confirmReset = () =>
  confirm({
    title: 'Sort by severity again?',
    message: 'The custom order is dropped for everyone. Display ids stay as they are.',
    action: 'Reset order',
  });

/** Says how the report is ordered, and moves the open finding in it. */
export function OrderBar({ selection: { rows, at, order } }: { selection: Selection }) {
  function step(by: number) {
    const [finding, target] = [rows[at], rows[at + by]];
    return finding && target && (() => order.move(finding, target));
  }
  const [up, down] = [step(-1), step(1)];
  const isCustom = order.fids.length > 0;
  useHotkeys({ K: up, J: down });
  return (
    <Flex align="center" gap="0.5" h="9" ps="5" pe="2" flexShrink="0" borderTopWidth="1px">
      <Span flex="1" truncate textStyle="xs" color="fg.muted">
        {isCustom ? 'Custom order' : 'By severity. Drag to reorder.'}
      </Span>
      {isCustom && (
        <Button
          size="xs"
          variant="ghost"
          color="fg.muted"
          onClick={async () => (await confirmReset()) && order.reset()}
        >
          Reset
        </Button>
      )}
      <IconButton
        size="xs"
        variant="ghost"
        aria-label="Move up"
        title="Move up (Shift K)"
        disabled={!up}
        onClick={up}
      >
        <ArrowUp />
      </IconButton>
      <IconButton
        size="xs"
        variant="ghost"
        aria-label="Move down"
        title="Move down (Shift J)"
        disabled={!down}
        onClick={down}
      >
        <ArrowDown />
      </IconButton>
    </Flex>
  );
}
