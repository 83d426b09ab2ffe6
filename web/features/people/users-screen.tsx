import { HStack, Span } from '@chakra-ui/react';
import { History, Pencil, Plus, SearchX } from 'lucide-react';
import { useState } from 'react';
import { Link } from 'react-router';
import { countOf } from '#shared/domain/common/format.ts';
import { finderOf } from '#shared/domain/common/search-text.ts';
import { principalOf } from '#shared/domain/people/firm.ts';
import type { User } from '#shared/domain/people/people.ts';
import { titlesOf } from '#shared/domain/people/people-labels.ts';
import { paths } from '#web/components/navigation/paths.ts';
import { Person } from '#web/components/people/person.tsx';
import { Button, IconButton } from '#web/ui/button.tsx';
import { type Column, DataTable } from '#web/ui/data-table.tsx';
import { SearchInput } from '#web/ui/inputs.tsx';
import { Toolbar } from '#web/ui/page.tsx';
import { EmptyState } from '#web/ui/states.tsx';
import { Count, Tag } from '#web/ui/tag.tsx';
import { useUrlState } from '#web/ui/url-state.ts';
import { type Directory, useMayChange } from './queries.ts';
import { UserDialog } from './user-dialog.tsx';

function Access({ user }: { user: User }) {
  if (user.disabled) return <Tag color="red">Disabled</Tag>;
  if (user.denied && !user.superadmin) return <Tag color="red">Denied</Tag>;
  if (user.onlyProjects && !user.superadmin)
    return <Tag color="gold">{countOf(user.onlyProjects.length, 'project')} only</Tag>;
  return <Span color="fg.muted">Active</Span>;
}

export function UsersScreen({ firm, users }: Directory) {
  const [params, setParams] = useUrlState();
  const [dialog, setDialog] = useState<{ user?: User }>();
  const mayChange = useMayChange();
  const q = params.get('q') ?? '';
  const roles = (user: User) => titlesOf(principalOf(user, firm)).join(', ');
  const rows = users.filter((user) => finderOf(q)(user.name, user.email, user.unit, roles(user)));

  const columns: Column<User>[] = [
    { header: 'Name', cell: ({ email }) => <Person email={email} />, sortBy: ({ name }) => name },
    {
      header: 'E-mail',
      cell: ({ email }) => <Span color="fg.muted">{email}</Span>,
      sortBy: ({ email }) => email,
    },
    { header: 'Unit', cell: ({ unit }) => unit, sortBy: ({ unit }) => unit, width: '11%' },
    { header: 'Roles', cell: (user) => <span title={roles(user)}>{roles(user)}</span>, sortBy: roles },
    {
      header: 'Days a week',
      cell: ({ capacity }) => capacity,
      sortBy: ({ capacity }) => capacity,
      width: '7.5rem',
    },
    { header: 'Access', cell: (user) => <Access user={user} />, width: '8rem' },
    {
      header: 'Actions',
      width: '6rem',
      align: 'end',
      cell: (user) => (
        <HStack gap="0" justify="end">
          <IconButton asChild size="xs" variant="ghost" color="fg.muted" title="Activity">
            <Link to={paths.person(user.email)} aria-label={`Activity of ${user.name}`}>
              <History />
            </Link>
          </IconButton>
          <IconButton
            size="xs"
            variant="ghost"
            color="fg.muted"
            aria-label={`Edit ${user.name}`}
            title={mayChange(user) ? 'Edit' : 'Only a super-admin may change a super-admin'}
            disabled={!mayChange(user)}
            onClick={() => setDialog({ user })}
          >
            <Pencil />
          </IconButton>
        </HStack>
      ),
    },
  ];

  return (
    <>
      <Toolbar>
        <SearchInput label="Search users" maxW="64" value={q} onChange={(q) => setParams({ q })} />
        <Count>{countOf(rows.length, 'user')}</Count>
        <Button size="xs" variant="solid" ms="auto" onClick={() => setDialog({})}>
          <Plus /> Add user
        </Button>
      </Toolbar>
      <DataTable
        label="Users"
        columns={columns}
        rows={rows}
        rowKey={({ email }) => email}
        initialSort={{ header: 'Name' }}
        onRowClick={(user) => mayChange(user) && setDialog({ user })}
        empty={
          <EmptyState icon={SearchX} title="Nobody matches" description="Try a name, a unit or a role." />
        }
      />
      {dialog && <UserDialog user={dialog.user} firm={firm} onClose={() => setDialog(undefined)} />}
    </>
  );
}
