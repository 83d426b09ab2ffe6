import type { Host } from '#functions/integrations/host.ts';
import { recounted } from '#functions/services/projects/save-engagement.ts';
import { indexing } from '#functions/services/similarity/indexing.ts';
import { newJobs } from '#functions/services/tasks/schedule-checks.ts';
import { getFirm } from '#functions/store/auth.ts';
import { commit, retrying, type Write } from '#functions/store/commit.ts';
import { getEngagements } from '#functions/store/engagements.ts';
import { filesOf } from '#functions/store/packs.ts';
import { clearances } from '#functions/store/source-permits.ts';
import { type Holding, holdings, snapshots } from '#functions/store/sources.ts';
import { automaticChecks, checks } from '#shared/catalogue/checks.ts';
import { readParameters } from '#shared/catalogue/read-parameters.ts';
import { notFound } from '#shared/domain/common/refusal.ts';
import type { Principal } from '#shared/domain/people/people.ts';
import { type Engagement, idOf, isQuote, ownerOf } from '#shared/domain/projects/engagement.ts';
import { repositoryId } from '#shared/domain/sources/repository.ts';
import { isSideCode } from '#shared/domain/sources/scope.ts';
import { isUnder, knownSource, rootOf, type Source, selectedSources } from '#shared/domain/sources/source.ts';
import { accessNeeded, isEntitled } from './fetching/permits.ts';
import { firstFetch, freshFetch } from './fetching/request.ts';
import { canReadSource } from './source-access.ts';

const rootsOf = (engagement?: Engagement) => new Set(engagement?.sources.map(rootOf));

async function holdSource(host: Host, user: Principal, pid: string, root: string) {
  const snapshot = await snapshots.get(host, { sid: root });
  const isUpload = knownSource(root).platform === 'upload';
  const restricted = (isUpload ? [root] : (snapshot?.restricted ?? [])).map(knownSource);
  const seesIt =
    snapshot?.status === 'fetched' && restricted.length > 0 && (await canReadSource(host, user, root));
  for (const part of seesIt ? [] : restricted)
    if (!(await isEntitled(host, user, part))) throw accessNeeded(part);
  if (isUpload && !snapshot) throw notFound(`Source ${root}`);

  const writes = [holdings.put({ root, pid, by: user.email, awaited: !(await filesOf(host, root)) })];
  if (!snapshot) writes.push(...firstFetch(root).writes);
  else if (snapshot.status === 'failed') writes.push(...freshFetch(snapshot).writes);
  // A fetch under way may be about to find that it is private.
  else if (snapshot.status !== 'fetched') writes.push(snapshots.unchanged(snapshot));
  return { writes, repositories: isUpload ? [] : restricted.map(repositoryId) };
}

/**
 * Gives a project or a quote the right to read its new sources, and queues those that are not fetched yet. An upload
 * or a private repository takes someone who can already read it, or who is entitled to it.
 */
export async function holdSources(
  host: Host,
  user: Principal,
  before: Engagement | undefined,
  after: Engagement,
) {
  const pid = idOf(after);
  const held = rootsOf(before);
  const added = [...rootsOf(after)].filter((root) => !held.has(root));
  const holds = await Promise.all(added.map((root) => holdSource(host, user, pid, root)));
  const cleared = new Set(holds.flatMap(({ repositories }) => repositories));
  return [
    ...holds.flatMap(({ writes }) => writes),
    ...[...cleared].map((repository) => clearances.put({ repository, pid })),
  ];
}

/** Until a client has signed, their code is only counted. */
const QUOTING_CHECKS = ['cloc', 'cloc2'];

/** A job of the checks that suit a source's languages. None until the source has been fetched. */
export async function automaticJob(host: Host, engagement: Engagement, source: Source): Promise<Write[]> {
  if (!isQuote(engagement) && (engagement.type === 'incident' || engagement.kind === 'template')) return [];
  const [files, { pausedChecks }] = await Promise.all([filesOf(host, rootOf(source)), getFirm(host)]);
  if (!files) return [];

  const languages = [...files.values()]
    // A vendored library's Rust tooling is no reason to run a build.
    .filter(
      ({ path, language }) => isUnder(source.prefix, path) && !(language === 'Rust' && isSideCode(path)),
    )
    .flatMap(({ language }) => language ?? []);
  const taskRequests = automaticChecks([...new Set(languages)])
    .filter((checkId) => !pausedChecks.includes(checkId))
    .filter((checkId) => !isQuote(engagement) || QUOTING_CHECKS.includes(checkId))
    .map((checkId) => ({
      checkId,
      autoadd: checks[checkId].autoadd,
      env: readParameters(checks[checkId], {}, { prefix: source.prefix, unattended: true }).env,
    }));
  if (taskRequests.length === 0) return [];
  return newJobs({ ...ownerOf(engagement), sources: [source], taskRequests, creator: 'autorun' }).writes;
}

/** Holds a project's new sources, and starts the automatic checks on each newly selected one. */
export async function attachSources(
  host: Host,
  user: Principal,
  before: Engagement | undefined,
  after: Engagement,
) {
  const holds = await holdSources(host, user, before, after);
  const analysed = new Set(selectedSources(before?.sources ?? []).map(({ sid }) => sid));
  const fresh = selectedSources(after.sources).filter(({ sid }) => !analysed.has(sid));
  const jobs = await Promise.all(fresh.map((source) => automaticJob(host, after, source)));
  return [...holds, ...jobs.flat(), ...(fresh.length > 0 ? indexing(after) : [])];
}

/** Gives a project that has been waiting for a source its total and its automatic checks, once. */
export const catchUpWithFetch = (host: Host, { root, pid }: Holding) =>
  retrying(async () => {
    const [holding, [before]] = await Promise.all([
      holdings.get(host, { root, pid }),
      getEngagements(host, [pid]),
    ]);
    if (!holding?.awaited || !before || !(await filesOf(host, root))) return;
    const selected = selectedSources(before.sources);
    const { writes } = await recounted(host, before);
    const arrived = selected.filter((source) => rootOf(source) === root);
    const jobs = await Promise.all(arrived.map((source) => automaticJob(host, before, source)));
    await commit(host, [
      ...writes,
      holdings.put({ ...holding, awaited: false }),
      ...jobs.flat(),
      ...indexing(before),
    ]);
  });
