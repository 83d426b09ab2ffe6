import type { Host } from '#functions/integrations/host.ts';
import { staffAt } from '#functions/services/notifications/audience.ts';
import { findings } from '#functions/store/findings.ts';
import { getProjects } from '#functions/store/projects.ts';
import { engagementsIn, type FieldChange, findingsIn } from '#shared/domain/activity/activity.ts';
import { namesFrom } from '#shared/domain/activity/change-values.ts';
import { findingPlace } from '#shared/domain/comments/comment.ts';
import { may } from '#shared/domain/people/access.ts';
import { type Project, peopleOf } from '#shared/domain/projects/project.ts';

/** The titles of the findings that these changes in a project refer to, as pairs for an entry's `names`. */
export async function findingTitles(host: Host, pid: string, changes?: FieldChange[]) {
  const found = await findings.getMany(
    host,
    findingsIn({ changes }).map((fid) => ({ pid, fid })),
  );
  return found.map(({ fid, title }) => [findingPlace(fid), title] as const);
}

/** The names for a notice of these changes. It goes to all the project's people, so it names what they all can open. */
export async function namesForAll(host: Host, project: Project, changes: FieldChange[]) {
  const others = await getProjects(host, engagementsIn({ changes }));
  const { personAt } = others.length > 0 ? await staffAt(host, peopleOf(project)) : {};
  const readers = peopleOf(project).flatMap((person) => personAt?.(person) ?? []);
  const open = others.filter((other) => readers.every((reader) => may(reader, 'view', other)));
  return namesFrom(
    Object.fromEntries([
      ...open.map(({ pid, name }) => [pid, name]),
      ...(await findingTitles(host, project.pid, changes)),
    ]),
  );
}
