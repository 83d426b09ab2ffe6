import { chakra } from '@chakra-ui/react';

/** The one item of a bordered list that has nothing in it. Centred, so that it isn't taken for a field. */
export const NoRows = chakra('li', { base: { p: '4', textAlign: 'center', color: 'fg.muted' } });
