import { chakra, Text } from '@chakra-ui/react';
import type { ReactNode } from 'react';
import { Panel } from '#web/ui/page.tsx';

export const Row = chakra('li', {
  base: { display: 'flex', alignItems: 'center', gap: '3', minH: '11', px: '3' },
});

export function Rows({ empty, children }: { empty: string; children: ReactNode[] }) {
  return (
    <Panel as="ul" divideY="1px" divideColor="border.muted">
      {children.length > 0 ? (
        children
      ) : (
        <Text as="li" p="4" textAlign="center" color="fg.muted">
          {empty}
        </Text>
      )}
    </Panel>
  );
}
