import type { Host } from '#functions/integrations/host.ts';
import { getFirm } from '#functions/store/auth.ts';
import type { Write } from '#functions/store/commit.ts';
import { filesOf } from '#functions/store/packs.ts';
import { holdings } from '#functions/store/sources.ts';
import { automaticChecks, checks } from '#shared/catalogue/checks.ts';
import type { Principal } from '#shared/domain/people.ts';
import type { Project } from '#shared/domain/project.ts';
import { forbidden } from '#shared/domain/refusal.ts';
import { isUnder, rootOf, type Source, selectedSources } from '#shared/domain/source.ts';
import { newJob } from './schedule-checks.ts';
import { canReadSource } from './source-access.ts';

const rootsOf = (project?: Project) => new Set(project?.sources.map(rootOf));

/** Gives the project the right to read its new sources. Holding an upload takes someone who can already read it. */
export async function holdSources(host: Host, user: Principal, before: Project | undefined, after: Project) {
  const held = rootsOf(before);
  const added = [...rootsOf(after)].filter((root) => !held.has(root));
  for (const root of added.filter((id) => id.startsWith('$/upload/'))) {
    if (!(await canReadSource(host, user, root))) {
      throw forbidden(`sources: ${root} belongs to no project that you can see`);
    }
  }
  return added.map((root) => holdings.put({ root, pid: after.pid }));
}

/** A job of the checks that suit a source's languages. None until the source has been fetched. */
export async function automaticJob(host: Host, project: Project, source: Source): Promise<Write[]> {
  if (project.type === 'incident' || project.kind === 'template') return [];
  const [files, { pausedChecks }] = await Promise.all([filesOf(host, rootOf(source)), getFirm(host)]);
  if (!files) return [];

  const languages = [...files.values()].flatMap(
    (file) => (isUnder(source.prefix, file.path) && file.language) || [],
  );
  const taskRequests = automaticChecks([...new Set(languages)])
    .filter((checkId) => !pausedChecks.includes(checkId))
    .map((checkId) => ({ checkId, autoadd: checks[checkId].autoadd }));
  if (taskRequests.length === 0) return [];
  return newJob({ pid: project.pid, sources: [source], taskRequests, creator: 'autorun' }).writes;
}

/** Holds a project's new sources, and starts the automatic checks on each newly selected one. */
export async function attachSources(
  host: Host,
  user: Principal,
  before: Project | undefined,
  after: Project,
) {
  const holds = await holdSources(host, user, before, after);
  const analysed = new Set(selectedSources(before?.sources ?? []).map(({ sid }) => sid));
  const fresh = selectedSources(after.sources).filter(({ sid }) => !analysed.has(sid));
  const jobs = await Promise.all(fresh.map((source) => automaticJob(host, after, source)));
  return [...holds, ...jobs.flat()];
}
