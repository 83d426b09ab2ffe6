import { type ButtonProps, Span } from '@chakra-ui/react';
import { Button } from './button.tsx';
import { useHotkeys } from './hotkeys.ts';

/** A button that a single key presses too, and that says which. */
export function KeyButton({
  hotkey,
  onClick,
  children,
  ...rest
}: Omit<ButtonProps, 'onClick'> & { hotkey: string; onClick: () => void }) {
  // A key held down must not triage or approve one finding after another.
  useHotkeys({ [hotkey]: !rest.disabled && !rest.loading && (({ repeat }) => repeat || onClick()) });
  return (
    <Button size="xs" aria-keyshortcuts={hotkey} onClick={() => onClick()} {...rest}>
      {children}
      <Span
        aria-hidden
        minW="4"
        borderRadius="3px"
        bg="color-mix(in srgb, currentColor 12%, transparent)"
        fontSize="10px"
        lineHeight="16px"
        textTransform="uppercase"
      >
        {hotkey}
      </Span>
    </Button>
  );
}
