import { chakra } from '@chakra-ui/react';

/** The desk that a report lies on. */
export const Pane = chakra('div', {
  base: { flex: '1', minW: '0', minH: '0', p: '4', overflowY: 'auto', position: 'relative', bg: 'bg.subtle' },
});

export const Aside = chakra('aside', {
  base: {
    display: 'flex',
    flexDirection: 'column',
    gap: '7',
    w: { base: '20rem', '2xl': '23rem' },
    flexShrink: 0,
    px: '4',
    py: '3',
    overflowY: 'auto',
    position: 'relative',
    borderStartWidth: '1px',
  },
});
