import { chakra, type HTMLChakraProps } from '@chakra-ui/react';

/** A native checkbox: light enough for every row of a long list. `mixed` shows that only some are checked. */
export function CheckBox({ mixed = false, ...rest }: HTMLChakraProps<'input'> & { mixed?: boolean }) {
  return (
    <chakra.input
      type="checkbox"
      ref={(input: HTMLInputElement | null) => {
        if (input) input.indeterminate = mixed;
      }}
      appearance="none"
      boxSize="3.5"
      flexShrink="0"
      borderWidth="1px"
      borderColor="fg.subtle/60"
      borderRadius="l1"
      cursor="pointer"
      outlineOffset="1px!"
      _disabled={{ cursor: 'default', opacity: 0.6 }}
      css={{
        '&:checked, &:indeterminate': { borderColor: 'accent.border', bg: 'accent.muted' },
        '&::before': {
          content: '""',
          display: 'block',
          boxSize: 'full',
          bg: 'accent.fg',
          clipPath: 'inset(50%)',
        },
        '&:checked::before': { clipPath: 'polygon(14% 52%, 25% 41%, 41% 57%, 75% 22%, 86% 33%, 41% 79%)' },
        '&:indeterminate::before': { clipPath: 'inset(42% 20%)' },
      }}
      {...rest}
    />
  );
}
