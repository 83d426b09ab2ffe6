import { chakra, Span } from '@chakra-ui/react';
import { CircleAlert } from 'lucide-react';
import type { Output } from '#shared/contracts/client.ts';
import type { overviewApi } from '#shared/contracts/overview.ts';
import type { Deadline } from './deadlines.ts';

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

const colors = { late: 'fg.error', soon: 'fg.warning', calm: 'fg.muted' };

export function Due({ deadline: { text, tone } }: { deadline: Deadline }) {
  return (
    <Span
      display="inline-flex"
      alignItems="center"
      gap="1"
      flexShrink="0"
      textStyle="xs"
      color={colors[tone]}
      fontWeight={tone === 'calm' ? undefined : 'medium'}
      _icon={{ boxSize: '3.5' }}
    >
      {tone === 'late' && <CircleAlert />}
      {text}
    </Span>
  );
}
