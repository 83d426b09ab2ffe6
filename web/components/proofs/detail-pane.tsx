import { Heading, Link, Stack, Text } from '@chakra-ui/react';
import type { ReactNode } from 'react';
import { Link as RouterLink } from 'react-router';
import type { Owner } from '#shared/domain/projects/engagement.ts';
import { formatLocation, type Location } from '#shared/domain/sources/location.ts';
import { paths } from '#web/components/navigation/paths.ts';

interface Props {
  label: string;
  heading: ReactNode;
  caption: string;
  owner: Owner;
  location?: Location;
  children: ReactNode;
}

/** One property in full, beside the list of them. */
export const DetailPane = ({ label, heading, caption, owner, location, children }: Props) => (
  <Stack
    as="section"
    aria-label={label}
    w="44%"
    maxW="38rem"
    flexShrink="0"
    gap="3"
    p="4"
    overflowY="auto"
    borderStartWidth="1px"
    overflowWrap="anywhere"
  >
    <Stack gap="1">
      <Heading as="h3" textStyle="sm">
        {heading}
      </Heading>
      <Text color="fg.muted" textStyle="xs">
        {caption}
        {location && ' · '}
        {location && (
          <Link asChild>
            <RouterLink to={paths.location(owner, location)}>{formatLocation(location)}</RouterLink>
          </Link>
        )}
      </Text>
    </Stack>
    {children}
  </Stack>
);
