import { chakra } from '@chakra-ui/react';
import type { Output } from '#shared/contracts/client.ts';
import type { overviewApi } from '#shared/contracts/overview.ts';

export type MyProject = Output<typeof overviewApi.home>[number];

export const Row = chakra('div', {
  base: {
    display: 'flex',
    alignItems: 'center',
    gap: '3',
    minH: '10',
    px: '3',
    _hover: { bg: 'bg.subtle' },
  },
});
