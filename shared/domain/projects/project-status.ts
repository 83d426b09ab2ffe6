import { keysOf, oneOf } from '#shared/domain/common/fields.ts';

export const projectStatuses = {
  scheduled: { label: 'Scheduled', color: 'geekblue' },
  ongoing: { label: 'Ongoing', color: 'blue' },
  discussing: { label: 'Discussing', color: 'gold' },
  paused: { label: 'Paused', color: 'red' },
  pending: { label: 'Client Reviewing', color: 'orange' },
  remediating: { label: 'Remediating', color: 'cyan' },
  delivered: { label: 'Delivered', color: 'green' },
  archived: { label: 'Archived', color: 'grey' },
  deleted: { label: 'Deleted', color: 'magenta' },
  canceled: { label: 'Canceled', color: 'volcano' },
} as const;
export type ProjectStatus = keyof typeof projectStatuses;

export const ProjectStatus = oneOf(keysOf(projectStatuses), { '?': 'discussing', schedule: 'scheduled' });

export const selectableStatuses = keysOf(projectStatuses).filter((status) => status !== 'deleted');

const transitions: Record<ProjectStatus, ProjectStatus[]> = {
  scheduled: ['ongoing', 'archived', 'canceled', 'pending', 'delivered'],
  ongoing: ['scheduled', 'discussing', 'pending', 'archived', 'canceled'],
  discussing: ['ongoing', 'scheduled', 'pending', 'archived', 'canceled'],
  paused: [],
  pending: ['remediating', 'delivered', 'archived', 'canceled'],
  remediating: ['delivered', 'archived', 'canceled'],
  delivered: ['archived', 'canceled'],
  archived: ['canceled'],
  deleted: [],
  canceled: [],
};

export const canTransition = (from: ProjectStatus, to: ProjectStatus) =>
  from === to || transitions[from].includes(to);

export const statusGroups: Record<
  'active' | 'client-side' | 'post-audit' | 'closed' | 'inactive',
  ProjectStatus[]
> = {
  active: ['scheduled', 'ongoing', 'discussing'],
  'client-side': ['pending', 'remediating'],
  'post-audit': ['delivered', 'archived', 'pending', 'remediating'],
  closed: ['canceled', 'delivered', 'archived', 'deleted'],
  inactive: ['canceled', 'archived', 'deleted'],
};
