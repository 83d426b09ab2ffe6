import { Box, Span } from '@chakra-ui/react';
import { Building2, SearchX } from 'lucide-react';
import { useRef, useState } from 'react';
import { Link, useNavigate } from 'react-router';
import { type Client, isFoundBy, mayEditClients } from '#shared/domain/clients/client.ts';
import { countOf } from '#shared/domain/common/format.ts';
import { useClients } from '#web/api/clients.ts';
import { useMe } from '#web/api/people.ts';
import { Loaded } from '#web/components/loaded.tsx';
import { paths } from '#web/components/navigation/paths.ts';
import { Button } from '#web/ui/button.tsx';
import { type Column, DataTable } from '#web/ui/data-table.tsx';
import { ExternalLink } from '#web/ui/external-link.tsx';
import { useHotkeys } from '#web/ui/hotkeys.ts';
import { SearchInput } from '#web/ui/inputs.tsx';
import { KeyButton } from '#web/ui/key-button.tsx';
import { useRowKeys } from '#web/ui/list-screen.tsx';
import { PageHeader, Toolbar } from '#web/ui/page.tsx';
import { EmptyState } from '#web/ui/states.tsx';
import { Count } from '#web/ui/tag.tsx';
import { useUrlState } from '#web/ui/url-state.ts';
import { ClientDialog } from './client-dialog.tsx';

const columns: Column<Client>[] = [
  {
    header: 'Name',
    cell: ({ id, name }) => (
      <Span asChild fontWeight="medium">
        <Link to={paths.client(id)}>{name}</Link>
      </Span>
    ),
    sortBy: ({ name }) => name,
  },
  {
    header: 'Contact',
    cell: ({ contacts: [first, ...others] }) => (
      <>
        {first?.name} {others.length > 0 && <Count>+{others.length}</Count>}
      </>
    ),
    sortBy: ({ contacts }) => contacts[0]?.name ?? '',
  },
  { header: 'E-mail', cell: ({ contacts }) => <Span color="fg.muted">{contacts[0]?.email}</Span> },
  {
    header: 'Website',
    cell: ({ website }) =>
      website && (
        <ExternalLink href={website} w="fit-content" maxW="full">
          {website.replace(/^https?:\/\//, '')}
        </ExternalLink>
      ),
  },
];

/** With the keys of the other lists: `/` searches, `j` and `k` walk the rows, and `c` creates. */
export function ClientList() {
  const query = useClients();
  const navigate = useNavigate();
  const [params, setParams] = useUrlState();
  const [adding, setAdding] = useState(false);
  const mayEdit = mayEditClients(useMe());
  const search = useRef<HTMLInputElement>(null);
  const { list, next } = useRowKeys();
  useHotkeys({ '/': () => search.current?.focus() });
  const q = params.get('q') ?? '';
  const rows = query.data?.filter((client) => isFoundBy(client, q)) ?? [];
  const empty = query.data?.length ? (
    <EmptyState icon={SearchX} title="No client matches" description="Try a name, a contact or an address." />
  ) : (
    <EmptyState
      icon={Building2}
      title="No clients yet"
      description="A client gathers its contacts, and every quote and project that gives its name."
    >
      {mayEdit && (
        <Button variant="solid" onClick={() => setAdding(true)}>
          Add a client
        </Button>
      )}
    </EmptyState>
  );
  return (
    <>
      <PageHeader title="Clients">
        {mayEdit && (
          <KeyButton hotkey="c" variant="solid" onClick={() => setAdding(true)}>
            New client
          </KeyButton>
        )}
      </PageHeader>
      <Toolbar>
        <SearchInput
          ref={search}
          onEnter={next}
          label="Search clients"
          maxW="52"
          value={q}
          onChange={(q) => setParams({ q })}
        />
        {query.data && (
          <Count ms="auto" aria-live="polite">
            {countOf(rows.length, 'client')}
          </Count>
        )}
      </Toolbar>
      <Box ref={list} display="contents">
        <Loaded query={query}>
          {() => (
            <DataTable
              label="Clients"
              columns={columns}
              rows={rows}
              rowKey={({ id }) => id}
              initialSort={{ header: 'Name' }}
              onRowClick={({ id }) => navigate(paths.client(id))}
              empty={empty}
            />
          )}
        </Loaded>
      </Box>
      {adding && <ClientDialog onClose={() => setAdding(false)} />}
    </>
  );
}
