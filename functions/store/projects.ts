import type { Host } from '#functions/integrations/host.ts';
import { limits } from '#shared/domain/common/limits.ts';
import { notFound } from '#shared/domain/common/refusal.ts';
import { bookingOf } from '#shared/domain/overview/workload.ts';
import type { Project } from '#shared/domain/projects/project.ts';
import type { Todo } from '#shared/domain/projects/todo.ts';
import type { LineRange } from '#shared/domain/sources/reading.ts';
import type { ScopeChoice } from '#shared/domain/sources/scope.ts';
import { allOf, entity } from './entity.ts';
import { projectPartition } from './partitions.ts';
import { hashOf } from './rows.ts';

export const PROJECT_ROW = 'project';

/** A paused project books no days, but keeps its place on the schedule. */
function bookingKey(project: Project) {
  const { pid, kind, status, schedule, busy } = project;
  const isShown =
    kind === 'project' && busy !== 'purging' && (status === 'paused' || bookingOf(project).booked);
  return isShown && schedule.length > 0 ? { pk: 'schedule', sk: `${schedule.at(-1)}#${pid}` } : undefined;
}

export const projects = entity<Project, 'pid'>({
  table: 'projects',
  key: ({ pid }) => ({ pk: projectPartition(pid), sk: PROJECT_ROW }),
  indexes: (project) => ({ gsi1: bookingKey(project) }),
  maxBytes: limits.recordBytes,
});

/** A project being purged is gone as far as anyone can tell. */
export const exists = (project: Project | undefined): project is Project =>
  project !== undefined && project.busy !== 'purging';

export async function getProject(host: Host, pid: string): Promise<Project> {
  const project = await projects.get(host, { pid });
  if (!exists(project)) throw notFound('Project Unknown');
  return project;
}

export const getProjects = async (host: Host, pids: readonly string[]) =>
  (
    await projects.getMany(
      host,
      pids.map((pid) => ({ pid })),
    )
  ).filter(exists);

/** The projects whose schedule ends on `day` or later, read afresh from the table. */
export async function projectsBookedFrom(host: Host, day: string): Promise<Project[]> {
  const booked = projects.list(host, { pk: 'schedule', index: 'gsi1' });
  const indexed = await allOf(() => booked({ after: day }));
  return (
    await getProjects(
      host,
      indexed.map(({ pid }) => pid),
    )
  ).filter(bookingKey);
}

interface RecentPurge {
  pid: string;
  purged: number;
  /** Until this time a sweep is at work, which would take a new project of that pid for remains. */
  sweeping?: number;
  rev: number;
}

/** Projects whose remains are still looked for, because a signed URL or a dying worker may yet leave some. */
export const recentPurges = entity<RecentPurge, 'pid'>({
  table: 'projects',
  key: ({ pid }) => ({ pk: 'purges', sk: pid }),
});

export const allRecentPurges = (host: Host) => allOf(recentPurges.list(host, { pk: 'purges' }));

export const todos = entity<Todo, 'pid' | 'id'>({
  table: 'projects',
  key: ({ pid, id }) => ({ pk: projectPartition(pid), sk: `todo#${id}` }),
});

export async function getTodo(host: Host, id: Pick<Todo, 'pid' | 'id'>): Promise<Todo> {
  const todo = await todos.get(host, id);
  if (!todo) throw notFound('This project has no such to-do');
  return todo;
}

export const todosOf = (host: Host, pid: string) =>
  todos.list(host, { pk: projectPartition(pid), prefix: 'todo#' });

export const scopeChoices = entity<ScopeChoice, 'pid' | 'id'>({
  table: 'projects',
  key: ({ pid, id }) => ({ pk: projectPartition(pid), sk: `file#${hashOf(id)}` }),
});

export const scopeChoicesOf = (host: Host, pid: string) =>
  allOf(scopeChoices.list(host, { pk: projectPartition(pid), prefix: 'file#' }));

/** For each source, by its root id, the selected sources that it replaced. It inherits their scope by path. */
export const lineages = entity<{ pid: string; replaced: Record<string, string[]> }, 'pid'>({
  table: 'projects',
  key: ({ pid }) => ({ pk: projectPartition(pid), sk: 'lineage' }),
});

/** What someone has read of a file. It names no source, so it holds in every commit where the file is the same. */
export interface Reading {
  pid: string;
  email: string;
  path: string;
  checksum: string;
  ranges: LineRange[];
  rev: number;
}

export const readings = entity<Reading, 'pid' | 'email' | 'path' | 'checksum'>({
  table: 'projects',
  key: ({ pid, email, path, checksum }) => ({
    pk: projectPartition(pid),
    sk: `read#${hashOf([email, checksum, path].join('\n'))}`,
  }),
});

export const readingsOf = (host: Host, pid: string) =>
  allOf(readings.list(host, { pk: projectPartition(pid), prefix: 'read#' }));
