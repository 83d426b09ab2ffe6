import { Tabs } from '@chakra-ui/react';
import { type KeyboardEvent, type ReactNode, useRef, useState } from 'react';
import { flushSync } from 'react-dom';
import { useHotkeys } from '#web/ui/hotkeys.ts';

interface Panel {
  label: string;
  hotkey: string;
  content: ReactNode;
}

/** Escape hands the keys back to the page, and keeps what was typed. */
function leaveField(event: KeyboardEvent) {
  if (event.key !== 'Escape' || !(event.target instanceof HTMLInputElement)) return;
  event.preventDefault();
  event.target.blur();
}

/** Panels that keep their state while another shows. A panel's key shows it and goes to its field. */
export function SidePanels({ panels, onShow }: { panels: Panel[]; onShow: () => void }) {
  const [shown, setShown] = useState(panels[0]?.label);
  const root = useRef<HTMLDivElement>(null);

  function show(label: string) {
    flushSync(() => {
      onShow();
      setShown(label);
    });
    const field = root.current?.querySelector<HTMLInputElement>(`[data-panel=${label}] [type=search]`);
    field?.focus();
    field?.select();
  }
  useHotkeys(Object.fromEntries(panels.map(({ label, hotkey }) => [hotkey, () => show(label)])));

  return (
    <Tabs.Root
      ref={root}
      value={shown}
      onValueChange={({ value }) => setShown(value)}
      onKeyDown={leaveField}
      variant="subtle"
      size="sm"
      fitted
      display="flex"
      flexDirection="column"
      flex="1"
      minH="0"
    >
      <Tabs.List gap="1" px="3" pt="2" minH="0" flexShrink="0">
        {panels.map(({ label, hotkey }) => (
          <Tabs.Trigger
            key={label}
            value={label}
            h="7"
            textStyle="xs"
            aria-keyshortcuts={hotkey}
            title={`${label} (${hotkey.toUpperCase()})`}
          >
            {label}
          </Tabs.Trigger>
        ))}
      </Tabs.List>
      {panels.map(({ label, content }) => (
        <Tabs.Content
          key={label}
          value={label}
          data-panel={label}
          hidden={label !== shown}
          tabIndex={-1}
          display={label === shown ? 'flex' : 'none'}
          flexDirection="column"
          flex="1"
          minH="0"
          p="0"
        >
          {content}
        </Tabs.Content>
      ))}
    </Tabs.Root>
  );
}
