import type { IconButtonProps } from '@chakra-ui/react';
import { IconButton } from './button.tsx';

interface ToggleButtonProps extends Omit<IconButtonProps, 'onChange'> {
  label: string;
  pressed: boolean;
  onChange: (pressed: boolean) => void;
}

/** An icon that turns an option on and off. */
export function ToggleButton({ label, pressed, onChange, ...rest }: ToggleButtonProps) {
  return (
    <IconButton
      size="xs"
      aria-label={label}
      title={label}
      aria-pressed={pressed}
      variant={pressed ? 'subtle' : 'ghost'}
      colorPalette={pressed ? 'accent' : undefined}
      onClick={() => onChange(!pressed)}
      {...rest}
    />
  );
}
