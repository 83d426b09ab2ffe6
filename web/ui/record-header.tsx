import { Flex, Heading } from '@chakra-ui/react';
import type { ReactNode } from 'react';
import { Crumb, type CrumbProps } from './page.tsx';

interface Props {
  /** The list that the record is on. */
  list: CrumbProps;
  name: string;
  /** Its status and actions. */
  children: ReactNode;
}

/** The bar above the tabs of a project or a quote. */
export function RecordHeader({ list, name, children }: Props) {
  return (
    <Flex as="header" align="center" gap="2" h="12" px="5" mb="-1.5" flexShrink="0">
      <Crumb {...list} />
      <Heading as="h1" truncate>
        {name}
      </Heading>
      {children}
    </Flex>
  );
}
