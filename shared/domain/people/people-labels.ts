import type { User } from './people.ts';

export const userLabels: Record<Exclude<keyof User, 'rev'>, string> = {
  name: 'Name',
  email: 'E-mail',
  unit: 'Unit',
  capacity: 'Capacity',
  leave: 'Leave',
  superadmin: 'Super-admin',
  admin: 'Admin',
  reviewer: 'Reviewer',
  bd: 'BD',
  mayFork: 'May fork',
  disabled: 'Disabled',
  denied: 'Denied',
  onlyProjects: 'Project whitelist',
};

export const firmLabels = {
  name: 'Firm name',
  domains: 'Company domains',
  units: 'Units',
  pausedChecks: 'Paused checks',
  staleQuoteDays: 'Days until an unattended quote is archived',
  linesPerDay: 'Default lines a day',
  holidays: 'Holidays',
  codeHosts: 'Code hosts',
  addedChains: 'More chains',
};

/** What a person is in the firm, such as "Admin" and "Lead of CS". */
export const titlesOf = (user: Partial<User> & { leadOf: string[]; headOf: string[] }) => [
  ...([user.superadmin ? 'superadmin' : 'admin', 'reviewer', 'bd'] as const)
    .filter((flag) => user[flag])
    .map((flag) => userLabels[flag]),
  ...user.headOf.map((unit) => `Head of ${unit}`),
  ...user.leadOf.map((unit) => `Lead of ${unit}`),
];
