import type { Host } from '#functions/integrations/host.ts';
import { projectWrites, withMembersResolved } from '#functions/services/projects/save-project.ts';
import { withPeopleResolved } from '#functions/services/quotes/save-quote.ts';
import { recount } from '#functions/services/stats/recount.ts';
import { allUsers, getFirm, users } from '#functions/store/auth.ts';
import { commit, retrying } from '#functions/store/commit.ts';
import { lists, projectsOn, relist } from '#functions/store/project-lists.ts';
import { getProjects, projects } from '#functions/store/projects.ts';
import { getQuote, quotes, quotesOn, relistQuote } from '#functions/store/quotes.ts';
import { revise } from '#shared/domain/common/merge.ts';
import type { UnitRename } from '#shared/domain/people/user-rules.ts';
import { AUTOMATIC } from '#shared/domain/quotes/quote-notices.ts';

/** Saving a project derives its units afresh, and writes nothing when they are the same. */
export async function followPerson(host: Host, email: string): Promise<void> {
  const cause = { user: AUTOMATIC, details: `${email} changed unit` };
  for await (const { record } of projectsOn(host, [lists.person(email)])()) {
    await retrying(async () => {
      const [project] = await getProjects(host, [record.pid]);
      if (project) await commit(host, (await projectWrites(host, project, project, cause)).writes);
    });
  }
}

/** A roster may not fit in one transaction. Repeating this finishes it. */
export async function moveRoster(host: Host, { from, to }: UnitRename): Promise<void> {
  for (const { email } of (await allUsers(host)).filter(({ unit }) => unit === from)) {
    await retrying(async () => {
      const user = await users.get(host, { email });
      if (user?.unit === from) await commit(host, [users.save(revise(user, { ...user, unit: to }))]);
    });
  }
}

/**
 * Gives a renamed unit's people, projects and quotes its new name. The statistics follow from those. Years of work
 * have not changed by that, so it gets no entries in the log, and keeps its `updated`.
 */
export async function followRename(host: Host, { from, to }: UnitRename): Promise<void> {
  await moveRoster(host, { from, to });
  for await (const { record } of projectsOn(host, [lists.unit(from)])()) {
    await retrying(async () => {
      for (const before of await getProjects(host, [record.pid])) {
        const after = { ...before, bu: (await withMembersResolved(host, before)).bu, rev: before.rev + 1 };
        await commit(host, [projects.save(after), ...relist(before, after), recount.project(after.pid)]);
      }
    });
  }
  for await (const { record } of quotesOn(host, [lists.all])()) {
    if (!record.bu.includes(from)) continue;
    await retrying(async () => {
      const before = await getQuote(host, record.qid);
      // A past deal stays with its unit, wherever its quoters are now. Only a second rename leaves it to them.
      const bu = (await getFirm(host)).units.some(({ name }) => name === to)
        ? [...new Set(before.bu.map((unit) => (unit === from ? to : unit)))].sort()
        : (await withPeopleResolved(host, before)).bu;
      const after = { ...before, bu, rev: before.rev + 1 };
      await commit(host, [quotes.save(after), ...relistQuote(before, after), recount.quote(after.qid)]);
    });
  }
}
