import { Flex, Heading, Span } from '@chakra-ui/react';
import { ChevronRight } from 'lucide-react';
import type { ReactNode } from 'react';
import { Link } from 'react-router';

interface Props {
  /** The list that the record is on. */
  list: { label: string; to: string };
  name: string;
  /** Its status and actions. */
  children: ReactNode;
}

/** The bar above the tabs of a project or a quote. */
export function RecordHeader({ list, name, children }: Props) {
  return (
    <Flex as="header" align="center" gap="2" h="12" px="5" mb="-1.5" flexShrink="0">
      <Span asChild textStyle="md" color="fg.muted" _hover={{ color: 'fg' }}>
        <Link to={list.to}>{list.label}</Link>
      </Span>
      <Span color="fg.subtle" mx="-1">
        <ChevronRight />
      </Span>
      <Heading as="h1" truncate>
        {name}
      </Heading>
      {children}
    </Flex>
  );
}
