import { chakra, Flex, Image, Kbd, Span, Stack } from '@chakra-ui/react';
import { Search } from 'lucide-react';
import { NavLink } from 'react-router';
import { useMe } from '#web/api/people.ts';
import { sectionsFor } from '#web/components/navigation/sections.ts';
import { modKey } from '#web/ui/hotkeys.ts';
import { openList } from '#web/ui/page.tsx';
import { useStore } from '#web/ui/store.ts';
import { UserMenu } from './user-menu.tsx';

const Item = chakra('button', {
  base: {
    display: 'flex',
    alignItems: 'center',
    gap: '2.5',
    h: '8',
    px: '2.5',
    borderRadius: 'l2',
    color: 'fg.muted',
    fontWeight: 'medium',
    cursor: 'pointer',
    _hover: { bg: 'bg.muted', color: 'fg' },
    '&[aria-current], &[data-open]': { bg: 'bg.emphasized', color: 'fg' },
  },
});

/** In a narrow window the sidebar shrinks to its icons. */
export function Sidebar({ onSearch }: { onSearch: () => void }) {
  const me = useMe();
  const list = useStore(openList);
  return (
    <Stack
      as="nav"
      aria-label="Main"
      w={{ base: '3.25rem', lg: '12.5rem' }}
      flexShrink="0"
      gap="0.5"
      px="2"
      pb="2"
      bg="bg.subtle"
      borderEndWidth="1px"
    >
      <Flex align="center" gap="2" h="12" px="2">
        <Image src="/logo.svg" alt="" boxSize="5" />
        <Span hideBelow="lg" textStyle="md" fontWeight="semibold">
          Assay
        </Span>
      </Flex>
      <Item aria-label="Search" onClick={onSearch} mb="2">
        <Search />
        <Span hideBelow="lg">Search</Span>
        <Kbd hideBelow="lg" ms="auto" color="fg.subtle">
          {modKey} K
        </Kbd>
      </Item>
      {sectionsFor(me).map(({ label, to, icon: Icon }) => (
        <Item key={to} asChild aria-label={label}>
          <NavLink to={to} data-open={to === list || undefined}>
            <Icon />
            <Span hideBelow="lg">{label}</Span>
          </NavLink>
        </Item>
      ))}
      <UserMenu />
    </Stack>
  );
}
