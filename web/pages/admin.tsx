import { Flex, Heading } from '@chakra-ui/react';
import type { ComponentType } from 'react';
import { Navigate, useLocation, useParams } from 'react-router';
import { isAdmin } from '#shared/domain/access.ts';
import { useMe } from '#web/api/people.ts';
import { Feed } from '#web/features/activity/feed.tsx';
import { type Directory, useDirectory } from '#web/features/admin/queries.ts';
import { RestrictionsScreen } from '#web/features/admin/restrictions-screen.tsx';
import { SettingsScreen } from '#web/features/admin/settings-screen.tsx';
import { SourcesScreen } from '#web/features/admin/sources-screen.tsx';
import { UnitsScreen } from '#web/features/admin/units-screen.tsx';
import { UsersScreen } from '#web/features/admin/users-screen.tsx';
import { BrandingScreen } from '#web/features/branding/branding-screen.tsx';
import { DeliveriesScreen } from '#web/features/deliveries/deliveries-screen.tsx';
import { MailboxScreen } from '#web/features/deliveries/mailbox-screen.tsx';
import { adminTabs } from '#web/ui/navigation.ts';
import { PageBody } from '#web/ui/page.tsx';
import { paths } from '#web/ui/paths.ts';
import { Forbidden, Loaded } from '#web/ui/states.tsx';
import { TabBar, TabLink } from '#web/ui/tabs.tsx';
import { useTitle } from '#web/ui/title.ts';

const FirmActivity = () => (
  <PageBody maxW="3xl">
    <Feed log="firm" />
  </PageBody>
);

const screens = new Map<string | undefined, ComponentType<Directory>>([
  [undefined, UsersScreen],
  ['units', UnitsScreen],
  ['restrictions', RestrictionsScreen],
  ['settings', SettingsScreen],
  ['sources', SourcesScreen],
  ['reports', BrandingScreen],
  ['deliveries', DeliveriesScreen],
  ['mailbox', MailboxScreen],
  ['activity', FirmActivity],
]);

function AdminFrame() {
  const Screen = screens.get(useParams().tab);
  const query = useDirectory();
  const { pathname } = useLocation();
  useTitle(adminTabs.find(({ to }) => to === pathname)?.label, 'Admin');
  if (!Screen) return <Navigate to={paths.notFound} replace />;
  return (
    <>
      <Flex as="header" align="center" h="12" px="5" mb="-1.5" flexShrink="0">
        <Heading as="h1">Admin</Heading>
      </Flex>
      <TabBar aria-label="Admin">
        {adminTabs.map(({ label, to }) => (
          <TabLink key={to} to={to}>
            {label}
          </TabLink>
        ))}
      </TabBar>
      <Loaded query={query}>{(directory) => <Screen {...directory} />}</Loaded>
    </>
  );
}

export default function AdminPage() {
  return isAdmin(useMe()) ? <AdminFrame /> : <Forbidden />;
}
