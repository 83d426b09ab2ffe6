import type { Host } from '#functions/integrations/host.ts';
import { projectWrites } from '#functions/services/projects/save-project.ts';
import { quoteWrites } from '#functions/services/quotes/save-quote.ts';
import { allUsers, users } from '#functions/store/auth.ts';
import { commit, retrying } from '#functions/store/commit.ts';
import { lists, projectsOn } from '#functions/store/project-lists.ts';
import { getProjects } from '#functions/store/projects.ts';
import { getQuote, quotesOn } from '#functions/store/quotes.ts';
import { revise } from '#shared/domain/common/merge.ts';
import type { UnitRename } from '#shared/domain/people/user-rules.ts';
import { AUTOMATIC } from '#shared/domain/quotes/quote-notices.ts';

/** Saving a project derives its units afresh, and writes nothing when they are the same. */
async function deriveUnits(host: Host, list: string, details: string): Promise<void> {
  for await (const { record } of projectsOn(host, [list])()) {
    await retrying(async () => {
      const [project] = await getProjects(host, [record.pid]);
      if (project)
        await commit(
          host,
          (await projectWrites(host, project, project, { user: AUTOMATIC, details })).writes,
        );
    });
  }
}

export const followPerson = (host: Host, email: string) =>
  deriveUnits(host, lists.person(email), `${email} changed unit`);

/** A roster may not fit in one transaction. Repeating this finishes it. */
export async function moveRoster(host: Host, { from, to }: UnitRename): Promise<void> {
  for (const { email } of (await allUsers(host)).filter(({ unit }) => unit === from)) {
    await retrying(async () => {
      const user = await users.get(host, { email });
      if (user?.unit === from) await commit(host, [users.save(revise(user, { ...user, unit: to }))]);
    });
  }
}

/** Gives a renamed unit's people, projects and quotes its new name. The statistics follow from those. */
export async function followRename(host: Host, rename: UnitRename): Promise<void> {
  const details = `The unit ${rename.from} is now ${rename.to}`;
  await moveRoster(host, rename);
  await deriveUnits(host, lists.unit(rename.from), details);
  for await (const { record } of quotesOn(host, [lists.all])()) {
    if (!record.bu.includes(rename.from)) continue;
    await retrying(async () => {
      const quote = await getQuote(host, record.qid);
      await commit(host, (await quoteWrites(host, quote, quote, { user: AUTOMATIC, details })).writes);
    });
  }
}
