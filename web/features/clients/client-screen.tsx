import { Flex, Grid, Link, Stack, Text } from '@chakra-ui/react';
import { Pencil, Trash2 } from 'lucide-react';
import { useState } from 'react';
import { useNavigate } from 'react-router';
import { clientApi } from '#shared/contracts/clients.ts';
import { type Client, type Contact, clientLabels, mayEditClients } from '#shared/domain/clients/client.ts';
import { useApiMutation } from '#web/api/mutations.ts';
import { useMe } from '#web/api/people.ts';
import { Markdown } from '#web/components/editing/markdown.tsx';
import { paths } from '#web/components/navigation/paths.ts';
import { Avatar } from '#web/components/people/person.tsx';
import { Button, IconButton } from '#web/ui/button.tsx';
import { confirm } from '#web/ui/dialog.tsx';
import { ExternalLink } from '#web/ui/external-link.tsx';
import { PageBody, PageHeader, Section } from '#web/ui/page.tsx';
import { ClientDialog } from './client-dialog.tsx';
import { ClientProjects, ClientQuotes } from './client-work.tsx';

function ContactCard({ name, email, role, phone }: Contact) {
  return (
    <Flex as="li" gap="2.5" overflowWrap="anywhere">
      <Avatar name={name} size="7" />
      <Stack gap="0" minW="0" align="start">
        <Text fontWeight="medium">{name}</Text>
        <Text color="fg.muted">{role}</Text>
        <Link href={`mailto:${encodeURIComponent(email).replace('%40', '@')}`}>{email}</Link>
        <Text color="fg.muted">{phone}</Text>
      </Stack>
    </Flex>
  );
}

function Details({ contacts, website, hubspot, aliases }: Client) {
  const links = { website: website ? [website] : [], hubspot };
  return (
    <Stack gap="6">
      <Section title={clientLabels.contacts}>
        {contacts.length === 0 && <Text color="fg.muted">None yet.</Text>}
        <Stack as="ul" gap="3">
          {contacts.map((contact) => (
            <ContactCard key={contact.id} {...contact} />
          ))}
        </Stack>
      </Section>
      {(['website', 'hubspot'] as const).map(
        (field) =>
          links[field].length > 0 && (
            <Section key={field} title={clientLabels[field]} gap="1">
              {links[field].map((href) => (
                <ExternalLink key={href} href={href} />
              ))}
            </Section>
          ),
      )}
      {aliases.length > 0 && (
        <Section title={clientLabels.aliases} gap="1">
          <Text overflowWrap="anywhere">{aliases.join(', ')}</Text>
        </Section>
      )}
    </Stack>
  );
}

function Actions({ client }: { client: Client }) {
  const navigate = useNavigate();
  const [editing, setEditing] = useState<Client>();
  const remove = useApiMutation(clientApi.delete, {
    success: 'Client Deleted',
    failure: 'Client Deletion Failed',
    invalidates: [clientApi.list],
    onSuccess: () => navigate(paths.clients),
  });
  async function askToRemove() {
    const message =
      'Its contacts and notes go with it. Its projects and quotes stay, and keep the name as text.';
    if (await confirm({ title: `Delete ${client.name}?`, message, action: 'Delete', danger: true }))
      remove.mutate({ params: { id: client.id } });
  }
  return (
    <>
      <Button size="xs" onClick={() => setEditing(client)}>
        <Pencil /> Edit
      </Button>
      <IconButton
        size="xs"
        variant="ghost"
        color="fg.muted"
        aria-label="Delete client"
        title="Delete client"
        onClick={askToRemove}
      >
        <Trash2 />
      </IconButton>
      {editing && <ClientDialog client={editing} onClose={() => setEditing(undefined)} />}
    </>
  );
}

export function ClientScreen({ client }: { client: Client }) {
  const mayEdit = mayEditClients(useMe());
  return (
    <>
      <PageHeader title={client.name} list={{ label: 'Clients', to: paths.clients }}>
        {mayEdit && <Actions client={client} />}
      </PageHeader>
      <PageBody>
        <Grid templateColumns={{ base: '100%', lg: 'minmax(0, 1fr) 18rem' }} gap="10" alignItems="start">
          <Stack gap="7">
            <ClientProjects id={client.id} />
            <ClientQuotes id={client.id} />
            {client.notes && (
              <Section title={clientLabels.notes}>
                <Markdown>{client.notes}</Markdown>
              </Section>
            )}
          </Stack>
          <Details {...client} />
        </Grid>
      </PageBody>
    </>
  );
}
