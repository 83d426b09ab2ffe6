import { chakra } from '@chakra-ui/react';

export const LIST_ROW_HEIGHT = 60;

/** Two lines in a list beside a detail pane: a button, `aria-current` when open, perhaps after a checkbox's label. */
export const ListRow = chakra(
  'div',
  {
    base: {
      display: 'flex',
      borderBottomWidth: '1px',
      borderColor: 'border.muted',
      _hover: { bg: 'bg.subtle' },
      '&:has([aria-current=true])': {
        bg: 'accent.subtle!',
        boxShadow: 'inset 2px 0 {colors.accent.focusRing}',
      },
      '& > button': { flex: '1', minW: '0', ps: '5', pe: '3', textAlign: 'start', cursor: 'pointer' },
      '&:has(> button:focus-visible)': {
        outline: '2px solid {colors.accent.focusRing}',
        outlineOffset: '-2px',
      },
      '& > button:focus-visible': { outline: 'none' },
      '& > label': { ps: '5', pe: '2.5', pt: '3', cursor: 'pointer' },
      '& > label + button': { ps: '0' },
    },
  },
  { defaultProps: { role: 'listitem' } },
);
