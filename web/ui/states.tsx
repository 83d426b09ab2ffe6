import {
  Box,
  Center,
  Flex,
  type FlexProps,
  Heading,
  HStack,
  Stack,
  type StackProps,
  Text,
} from '@chakra-ui/react';
import { CircleAlert, Info, type LucideIcon, TriangleAlert } from 'lucide-react';
import type { ReactNode } from 'react';
import { Spinner } from './spinner.tsx';

/** Fills its place. The spinner fades in late, so that a quick answer never flashes it. */
export function Loading() {
  return (
    <Center
      role="status"
      aria-label="Loading"
      flex="1"
      p="10"
      color="fg.subtle"
      animation="fade-in 200ms 250ms backwards"
    >
      <Spinner />
    </Center>
  );
}

interface EmptyStateProps extends StackProps {
  icon: LucideIcon;
  title: string;
  description?: ReactNode;
  /** It is all that its page shows, so its title is the page's. */
  isPage?: boolean;
}

/** Says why there is nothing here. Its children are the ways forward. */
export function EmptyState({ icon: Icon, title, description, isPage, children, ...rest }: EmptyStateProps) {
  return (
    <Stack flex="1" align="center" justify="center" gap="1" px="6" py="12" textAlign="center" {...rest}>
      <Center boxSize="10" mb="2" borderRadius="l3" bg="bg.muted" color="fg.muted">
        <Icon />
      </Center>
      <Heading as={isPage ? 'h1' : 'h2'}>{title}</Heading>
      {description && (
        <Text maxW="md" color="fg.muted" overflowWrap="anywhere" textWrap="balance">
          {description}
        </Text>
      )}
      {children && <HStack mt="3">{children}</HStack>}
    </Stack>
  );
}

const tones = {
  info: { color: 'grey', icon: Info },
  warning: { color: 'gold', icon: TriangleAlert },
  error: { color: 'red', icon: CircleAlert },
};

/** A message in the flow of a page. */
export function Notice({ tone, children, ...rest }: FlexProps & { tone: keyof typeof tones }) {
  const { color, icon: Icon } = tones[tone];
  return (
    <Flex
      role={tone === 'error' ? 'alert' : 'note'}
      colorPalette={color}
      gap="2"
      px="3"
      py="2"
      borderRadius="l2"
      bg="colorPalette.subtle"
      {...rest}
    >
      <Box mt="0.5" color="colorPalette.fg">
        <Icon />
      </Box>
      <Box flex="1" minW="0" overflowWrap="anywhere">
        {children}
      </Box>
    </Flex>
  );
}
