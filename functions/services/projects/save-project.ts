import type { Host } from '#functions/integrations/host.ts';
import { namesForAll } from '#functions/services/activity/names.ts';
import { announce } from '#functions/services/notifications/announce.ts';
import { scopeOf, succession } from '#functions/services/sources/scope.ts';
import { recount } from '#functions/services/stats/recount.ts';
import { type ActivityDraft, logged } from '#functions/store/activity.ts';
import { findUsers, getFirm } from '#functions/store/auth.ts';
import type { Write } from '#functions/store/commit.ts';
import { relist } from '#functions/store/project-lists.ts';
import { projects } from '#functions/store/projects.ts';
import { transitionEntry } from '#shared/domain/activity/activity.ts';
import { changesBetween, isSame, revise } from '#shared/domain/common/merge.ts';
import { withRoleLevels } from '#shared/domain/notifications/subscription.ts';
import { type Project, peopleOf } from '#shared/domain/projects/project.ts';
import { withDerivedFields } from '#shared/domain/projects/project-rules.ts';
import { totalLoc } from '#shared/domain/sources/scope.ts';
import { selectedSources } from '#shared/domain/sources/source.ts';

/** Names each member by their account's address, and derives the units: the members', or else the creator's. */
export async function withMembersResolved(host: Host, project: Project): Promise<Project> {
  const chosen = Object.entries(project.subscriptions);
  const userAt = await findUsers(host, await getFirm(host), [
    ...peopleOf(project),
    ...chosen.map(([who]) => who),
  ]);
  const account = (address: string) => userAt(address)?.email ?? address;
  const accounts = (people: string[]) => [...new Set(people.map(account))];
  const unitsOf = (people: string[]) => [...new Set(people.flatMap((who) => userAt(who)?.unit || []))].sort();
  const units = unitsOf([...project.assignees, ...project.reviewer, ...project.bd]);
  return withDerivedFields({
    ...project,
    assignees: accounts(project.assignees),
    reviewer: accounts(project.reviewer),
    bd: accounts(project.bd),
    consulted: project.consulted && accounts(project.consulted),
    subscriptions: Object.fromEntries(chosen.map(([who, level]) => [account(who), level])),
    bu: units.length > 0 ? units : unitsOf([project.creator]),
  });
}

export type Cause = Pick<ActivityDraft, 'user'> & Partial<ActivityDraft>;

function entryFor(before: Project | undefined, after: Project, cause: Cause): ActivityDraft {
  const entry = { pid: after.pid, type: 'project', title: after.name };
  if (!before) return { ...entry, action: 'create', ...cause };
  const moved = (['status', 'stage'] as const).find((field) => before[field] !== after[field]);
  const transition =
    moved && transitionEntry(moved, before[moved] ?? null, after[moved] ?? null, cause.reason);
  return { ...entry, action: 'update', ...transition, changes: changesBetween(before, after), ...cause };
}

/** The writes that store `draft` as the revision after `before`, with its lists and its activity entry. */
export async function projectWrites(host: Host, before: Project | undefined, draft: Project, cause: Cause) {
  const resolved = withRoleLevels(before, await withMembersResolved(host, draft));
  const sources = selectedSources(draft.sources);
  const scopeWrites: Write[] = [];
  if (!isSame(selectedSources(before?.sources ?? []), sources)) {
    const { decisions, writes } = await succession(host, draft.pid, before?.sources ?? [], sources);
    resolved.loc = totalLoc(await scopeOf(host, draft.pid, sources, decisions));
    scopeWrites.push(...writes);
  }
  if (before && changesBetween(before, resolved).length === 0) return { project: before, writes: [] };

  const project: Project = before ? revise(before, resolved) : resolved;
  const writes: Write[] = [
    projects.save(project),
    ...relist(before, project),
    ...scopeWrites,
    recount.project(project.pid),
    logged(entryFor(before, project, cause)),
    ...announce(
      before,
      project,
      cause,
      before && (await namesForAll(host, project, changesBetween(before, project))),
    ),
  ];
  return { project, writes };
}
