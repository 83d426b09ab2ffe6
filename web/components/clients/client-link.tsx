import { Link } from '@chakra-ui/react';
import { Link as RouterLink } from 'react-router';
import { useClientNamed } from '#web/api/clients.ts';
import { paths } from '#web/components/navigation/paths.ts';

/** A project's or quote's client: a link if there is a client of that name, and otherwise the text. */
export function ClientLink({ name }: { name: string }) {
  const client = useClientNamed()(name);
  if (!client) return name;
  return (
    <Link asChild display="inline">
      <RouterLink to={paths.client(client.id)}>{name}</RouterLink>
    </Link>
  );
}
