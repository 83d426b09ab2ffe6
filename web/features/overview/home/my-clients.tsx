import { Span } from '@chakra-ui/react';
import { Link } from 'react-router';
import { useClientNamed } from '#web/api/clients.ts';
import { paths } from '#web/components/navigation/paths.ts';
import { Panel, Section } from '#web/ui/page.tsx';
import { Row } from './rows.tsx';

/** The clients behind the work on the page, each with its first contact. */
export function MyClients({ work }: { work: { client: string }[] }) {
  const clientNamed = useClientNamed();
  const clients = [...new Set(work.flatMap(({ client }) => clientNamed(client) ?? []))];
  if (clients.length === 0) return null;
  return (
    <Section title="My clients">
      <Panel divideY="1px" divideColor="border.muted">
        {clients.map(({ id, name, contacts }) => (
          <Row key={id} asChild>
            <Link to={paths.client(id)}>
              <Span flex="1" fontWeight="medium" truncate title={name}>
                {name}
              </Span>
              <Span maxW="45%" textStyle="xs" color="fg.muted" truncate>
                {contacts[0]?.name}
              </Span>
            </Link>
          </Row>
        ))}
      </Panel>
    </Section>
  );
}
