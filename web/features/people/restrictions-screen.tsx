import { Box, Flex, Text } from '@chakra-ui/react';
import { useState } from 'react';
import type { User } from '#shared/domain/people/people.ts';
import { useMe } from '#web/api/people.ts';
import { useNamesOfProjects } from '#web/api/project-search.ts';
import { Person } from '#web/components/people/person.tsx';
import { Button } from '#web/ui/button.tsx';
import { NoRows } from '#web/ui/no-rows.tsx';
import { PageBody, Panel, Section } from '#web/ui/page.tsx';
import { type Directory, unawaited, useMayChange, useSaveUser } from './queries.ts';
import { RestrictionDialog } from './restriction-dialog.tsx';
import { type Restriction, restrictions } from './restrictions.ts';

function Listed({ user, restriction, onEdit }: { user: User; restriction: Restriction; onEdit: () => void }) {
  const save = useSaveUser(user.email);
  const button = { size: 'xs', variant: 'ghost', disabled: !useMayChange()(user) } as const;
  const projects = restriction.field === 'onlyProjects' && user.onlyProjects;
  const names = useNamesOfProjects(projects || []);
  return (
    <Flex as="li" align="center" gap="1" minH="10" ps="3" pe="1.5">
      <Box w="48" flexShrink="0">
        <Person email={user.email} />
      </Box>
      <Text flex="1" py="2" color="fg.muted" overflowWrap="anywhere">
        {projects
          ? projects.map((pid) => names.get(pid) ?? pid).join(', ') || 'No project at all'
          : user.email}
      </Text>
      {projects && (
        <Button {...button} aria-label={`Edit the projects of ${user.name}`} onClick={onEdit}>
          Edit
        </Button>
      )}
      <Button
        {...button}
        aria-label={`Remove ${user.name}`}
        onClick={() => unawaited(save(user, restriction.lifted))}
      >
        Remove
      </Button>
    </Flex>
  );
}

function RestrictionList({ restriction, users }: { restriction: Restriction; users: User[] }) {
  const { title, description, action, field } = restriction;
  const me = useMe();
  const mayChange = useMayChange();
  const [dialog, setDialog] = useState<{ listed?: User }>();
  const listed = users.filter((user) => user[field]);
  const candidates = users.filter(
    (user) => !user[field] && mayChange(user) && !(field === 'denied' && user.email === me.email),
  );
  const add = (
    <Button size="xs" onClick={() => setDialog({})}>
      {action}
    </Button>
  );
  return (
    <Section title={title} actions={add}>
      <Text mt="-2" color="fg.muted">
        {description}
      </Text>
      <Panel as="ul" divideY="1px" divideColor="border.muted">
        {listed.map((user) => (
          <Listed
            key={user.email}
            user={user}
            restriction={restriction}
            onEdit={() => setDialog({ listed: user })}
          />
        ))}
        {listed.length === 0 && <NoRows>Nobody</NoRows>}
      </Panel>
      {dialog && (
        <RestrictionDialog
          restriction={restriction}
          candidates={candidates}
          listed={dialog.listed}
          onClose={() => setDialog(undefined)}
        />
      )}
    </Section>
  );
}

export function RestrictionsScreen({ users }: Directory) {
  return (
    <PageBody maxW="3xl">
      {restrictions.map((restriction) => (
        <RestrictionList key={restriction.field} restriction={restriction} users={users} />
      ))}
    </PageBody>
  );
}
