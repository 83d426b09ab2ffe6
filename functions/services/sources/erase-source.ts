import type { Host } from '#functions/integrations/host.ts';
import { withSources } from '#functions/services/projects/save-engagement.ts';
import { recount } from '#functions/services/stats/recount.ts';
import { activities, activityOfFinding, logged } from '#functions/store/activity.ts';
import { chunksOf } from '#functions/store/chunks.ts';
import { commit, MAX_WRITES, retrying, type Write, write } from '#functions/store/commit.ts';
import { getEngagement } from '#functions/store/engagements.ts';
import { allOf } from '#functions/store/entity.ts';
import { findings, findingsOf } from '#functions/store/findings.ts';
import { fvResults, fvResultsOf } from '#functions/store/fv-results.ts';
import { enqueue } from '#functions/store/outbox.ts';
import { deletePack } from '#functions/store/packs.ts';
import { deleteBlobs, deletePartition } from '#functions/store/partitions.ts';
import { deleteFiles, previews } from '#functions/store/reports.ts';
import { deleteOutcome, rounds, roundsOf } from '#functions/store/rounds.ts';
import { bytecodeEntries, codeEntries, hackedEntries } from '#functions/store/similarity.ts';
import {
  failedFetches,
  holdersOf,
  holdings,
  snapshots,
  uploadKey,
  uploads,
  uploadsOf,
} from '#functions/store/sources.ts';
import { runsOf, taskPartition } from '#functions/store/tasks.ts';
import { conflict } from '#shared/domain/common/refusal.ts';
import type { StoredFinding } from '#shared/domain/findings/finding.ts';
import { ownerOf } from '#shared/domain/projects/engagement.ts';
import { splitFile } from '#shared/domain/sources/location.ts';
import { knownSource, rootOf, sourceLabel, withSelection } from '#shared/domain/sources/source.ts';
import { isFinished } from '#shared/domain/tasks/task.ts';

/** A source's code goes with the last project or quote that holds it. `pid` is about to let go of it, or has. */
export async function dropUnlessHeld(host: Host, root: string, pid: string): Promise<void> {
  if ((await holdersOf(host, root)).some((holder) => holder !== pid)) return;
  // The snapshot goes first: a fetch that stores the pack after that takes it away again.
  await write(host, [snapshots.remove({ sid: root }), failedFetches.remove({ sid: root })]);
  await deletePack(host, root);
}

const isOf = (root: string, sid = '') => sid === root || sid.startsWith(`${root}/`);

async function runsOn(host: Host, pid: string, root: string) {
  const runs = [...(await allOf(runsOf(host, pid, 'JOB'))), ...(await allOf(runsOf(host, pid, 'task')))];
  return runs.filter(({ sources }) => sources.some((source) => rootOf(source) === root));
}

const roundsOn = async (host: Host, pid: string, root: string) =>
  (await roundsOf(host, pid)).filter(({ from, to }) => isOf(root, from) || isOf(root, to));

/** Work that is under way has the code in hand, and would store what it makes of it afterwards. */
export async function checkIsAtRest(host: Host, pid: string, root: string): Promise<void> {
  const label = sourceLabel(knownSource(root));
  if ((await runsOn(host, pid, root)).some((run) => run.kind === 'task' && !isFinished(run)))
    throw conflict(`Checks are still running on ${label}. Cancel them under Checks, or let them finish`);
  if ((await roundsOn(host, pid, root)).some(({ status }) => status === 'comparing'))
    throw conflict(`A fix review is still comparing ${label}. Let it finish`);
}

/** Takes a source from a project or a quote, which can't read it from then on, and has a worker erase it. */
export const eraseSource = (host: Host, pid: string, root: string, user: string) =>
  retrying(async () => {
    const before = await getEngagement(host, pid);
    const sources = withSelection(before.sources.filter((source) => rootOf(source) !== root));
    const { writes } = await withSources(host, before, sources, { user });
    const title = sourceLabel(knownSource(root));
    await commit(host, [
      ...writes,
      holdings.remove({ root, pid }),
      logged({
        ...ownerOf(before),
        user,
        type: 'source',
        action: 'delete',
        title,
        details: 'Erased for good',
      }),
      enqueue('batches', { work: 'source', pid, root }),
    ]);
  });

async function writeAll(host: Host, writes: Write[]): Promise<void> {
  for (const chunk of chunksOf(writes, MAX_WRITES)) await write(host, chunk);
}

/** What a check said of the code quotes it. Once someone has found it valid, it is the auditors' work, and stays. */
async function eraseToolFindings(host: Host, pid: string, root: string): Promise<void> {
  const isDoomed = ({ origin, triage, locations }: StoredFinding) =>
    origin.type === 'tool' &&
    triage?.status !== 'valid' &&
    locations.length > 0 &&
    locations.every(({ file }) => splitFile(file).root === root);
  for (const chunk of chunksOf((await allOf(findingsOf(host, pid))).filter(isDoomed), MAX_WRITES - 2)) {
    for (const finding of chunk)
      await writeAll(host, (await allOf(activityOfFinding(host, finding))).map(activities.remove));
    const fids = chunk.map(({ fid }) => fid);
    await write(host, [
      ...chunk.map(findings.remove),
      enqueue('search', { pid, fids }),
      recount.findings(pid, fids),
    ]);
  }
}

/** Removes all that a project or a quote has made from a source that it no longer holds. Safe to repeat. */
export async function eraseRemainsOf(host: Host, pid: string, root: string): Promise<void> {
  if (await holdings.get(host, { root, pid })) return;
  await dropUnlessHeld(host, root, pid);

  const runs = await runsOn(host, pid, root);
  const results = (await allOf(fvResultsOf(host, pid))).filter((result) =>
    runs.some(({ tid }) => tid === result.tid),
  );
  await writeAll(host, results.map(fvResults.remove));
  await eraseToolFindings(host, pid, root);
  // In each case the row goes last, since it is how a repeat finds the blobs.
  for (const { tid } of runs) {
    await deleteBlobs(host, 'results', `${pid}/${tid}/`);
    await deletePartition(host, 'tasks', taskPartition(tid));
  }
  for (const round of await roundsOn(host, pid, root)) {
    await deleteOutcome(host, round);
    await write(host, [rounds.remove(round)]);
  }
  for (const upload of (await uploadsOf(host, pid)).filter(({ sid }) => isOf(root, sid))) {
    await host.blobs.delete('uploads', [uploadKey(upload)]);
    await write(host, [uploads.remove(upload)]);
  }
  const preview = await previews.get(host, { pid });
  if (preview) {
    await deleteFiles(host, preview);
    await write(host, [previews.remove(preview)]);
  }
  for (const entries of [codeEntries, bytecodeEntries, hackedEntries]) {
    const own = (await entries.of(host, pid)).filter(({ sid }) => sid.includes(root));
    await writeAll(host, own.map(entries.remove));
  }
  await host.scrub?.();
}
