import {
  Building2,
  CalendarRange,
  ChartColumn,
  FolderKanban,
  History,
  House,
  LayoutTemplate,
  ReceiptText,
  Settings,
  Siren,
} from 'lucide-react';
import { isAdmin } from '#shared/domain/people/access.ts';
import type { Principal } from '#shared/domain/people/people.ts';
import { paths } from './paths.ts';

/** The parts of the app, for the sidebar and the command palette. */
export const sectionsFor = (user: Principal) => [
  { label: 'Home', to: paths.home, icon: House },
  { label: 'Projects', to: paths.projects, icon: FolderKanban },
  { label: 'Quotes', to: paths.quotes, icon: ReceiptText },
  { label: 'Incidents', to: paths.incidents, icon: Siren },
  { label: 'Schedule', to: paths.schedule, icon: CalendarRange },
  { label: 'Clients', to: paths.clients, icon: Building2 },
  { label: 'Statistics', to: paths.statistics, icon: ChartColumn },
  { label: 'Changelog', to: paths.changelog, icon: History },
  { label: 'Templates', to: paths.templates, icon: LayoutTemplate },
  ...(isAdmin(user) ? [{ label: 'Admin', to: paths.admin, icon: Settings }] : []),
];

export const adminTabs = [
  { label: 'Users', to: paths.admin },
  { label: 'Units', to: paths.adminTab('units') },
  { label: 'Restrictions', to: paths.adminTab('restrictions') },
  { label: 'Settings', to: paths.adminTab('settings') },
  { label: 'Sources', to: paths.adminTab('sources') },
  { label: 'Reports', to: paths.adminTab('reports') },
  { label: 'Deliveries', to: paths.adminTab('deliveries') },
  { label: 'Mailbox', to: paths.adminTab('mailbox') },
  { label: 'Activity', to: paths.adminTab('activity') },
];
