import { Menu, Portal, Span } from '@chakra-ui/react';
import { ChevronsUpDown, LogOut, UserRound } from 'lucide-react';
import { Link } from 'react-router';
import { countOf } from '#shared/domain/common/format.ts';
import { signOut } from '#web/api/client.ts';
import { useMe } from '#web/api/people.ts';
import { draftKeys } from '#web/api/session.ts';
import { paths } from '#web/components/navigation/paths.ts';
import { Avatar } from '#web/components/people/person.tsx';
import { Button } from '#web/ui/button.tsx';
import { colorMode } from '#web/ui/color-mode.ts';
import { useStore } from '#web/ui/store.ts';

const themes = { system: 'System', light: 'Light', dark: 'Dark' };

async function confirmDiscarding(drafts: number) {
  // Dialogs stay out of the first load.
  const { confirm } = await import('#web/ui/dialog.tsx');
  return confirm({
    title: `Discard ${countOf(drafts, 'unsaved draft')}?`,
    message: 'Signing out removes unsaved text, such as a finding or a comment, from this browser.',
    action: 'Discard and sign out',
    danger: true,
  });
}

async function leave() {
  const drafts = draftKeys().length;
  if (drafts === 0 || (await confirmDiscarding(drafts))) await signOut();
}

export function UserMenu() {
  const me = useMe();
  const mode = useStore(colorMode);
  return (
    <Menu.Root positioning={{ placement: 'top-start' }} lazyMount>
      <Menu.Trigger asChild>
        <Button
          variant="ghost"
          mt="auto"
          px="1.5"
          gap="2"
          h="9"
          justifyContent="start"
          aria-label={`${me.name}: user menu`}
        >
          <Avatar name={me.name} />
          <Span hideBelow="lg" flex="1" textAlign="start" truncate lineHeight="tall">
            {me.name}
          </Span>
          <Span hideBelow="lg" color="fg.subtle">
            <ChevronsUpDown />
          </Span>
        </Button>
      </Menu.Trigger>
      <Portal>
        <Menu.Positioner>
          <Menu.Content minW="52">
            <Span display="block" px="2" py="1.5" color="fg.muted" truncate>
              {me.email}
            </Span>
            <Menu.Separator />
            <Menu.RadioItemGroup value={mode ?? 'system'} onValueChange={({ value }) => colorMode.set(value)}>
              <Menu.ItemGroupLabel textStyle="xs" color="fg.muted" fontWeight="medium">
                Theme
              </Menu.ItemGroupLabel>
              {Object.entries(themes).map(([value, label]) => (
                <Menu.RadioItem key={value} value={value}>
                  {label}
                  <Menu.ItemIndicator />
                </Menu.RadioItem>
              ))}
            </Menu.RadioItemGroup>
            <Menu.Separator />
            <Menu.Item value="account" asChild>
              <Link to={paths.account}>
                <UserRound /> Account
              </Link>
            </Menu.Item>
            <Menu.Item value="sign-out" onSelect={leave}>
              <LogOut /> Sign out
            </Menu.Item>
          </Menu.Content>
        </Menu.Positioner>
      </Portal>
    </Menu.Root>
  );
}
