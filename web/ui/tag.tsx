import { Badge, type BadgeProps, chakra } from '@chakra-ui/react';

/** `color` is one of the specification's tag colours, a severity, or "accent". */
export function Tag({ color = 'grey', ...rest }: Omit<BadgeProps, 'color'> & { color?: string }) {
  const clear = color === 'transparent';
  return (
    <Badge
      colorPalette={clear ? 'grey' : color}
      variant={clear ? 'outline' : 'subtle'}
      flexShrink="0"
      borderRadius="l1"
      {...rest}
    />
  );
}

/** A small number beside a label. */
export const Count = chakra('span', {
  base: { color: 'fg.subtle', textStyle: 'xs', fontWeight: 'normal', fontVariantNumeric: 'tabular-nums' },
});
