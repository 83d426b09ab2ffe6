import type { Host } from '#functions/integrations/host.ts';
import { purgeMessages } from '#functions/services/notifications/purge-messages.ts';
import { leaveIndex } from '#functions/services/similarity/membership.ts';
import { write } from '#functions/store/commit.ts';
import { deletePack } from '#functions/store/packs.ts';
import { deleteBlobs, deletePartition, deleteRows, projectPartition } from '#functions/store/partitions.ts';
import { PROJECT_ROW, projects } from '#functions/store/projects.ts';
import { overflowPrefix } from '#functions/store/rows.ts';
import { failedFetches, holdersOf, holdings, rootsHeldBy, snapshots } from '#functions/store/sources.ts';
import { runsOf, taskPartition } from '#functions/store/tasks.ts';

/** A source goes with the last project that holds it. */
async function releaseSources(host: Host, pid: string): Promise<void> {
  for (const root of await rootsHeldBy(host, pid)) {
    const isShared = (await holdersOf(host, root)).some((holder) => holder !== pid);
    if (!isShared) await deletePack(host, root);
    await write(host, [
      holdings.remove({ root, pid }),
      ...(isShared ? [] : [snapshots.remove({ sid: root }), failedFetches.remove({ sid: root })]),
    ]);
  }
}

/** Removes a project that is `purging`, and all under it. Its own row goes last, so a crash only delays the rest. */
export async function purgeProject(host: Host, pid: string): Promise<void> {
  const project = await projects.get(host, { pid });
  if (project?.busy !== 'purging') return;
  const partition = projectPartition(pid);

  // Jobs go first: without its record a runner's token fails, so it can add nothing more.
  for (const kind of ['JOB', 'task'] as const) {
    for await (const { record } of runsOf(host, pid, kind)())
      await deletePartition(host, 'tasks', taskPartition(record.tid));
  }
  await leaveIndex(host, pid);
  await releaseSources(host, pid);
  await purgeMessages(host, pid);
  for (const table of [
    'projects-findings',
    'projects-fv-results',
    'projects-reports',
    'projects-changelogs',
    'comments',
    'stats',
    'stats-users',
    'sources',
  ] as const) {
    await deletePartition(host, table, partition);
  }
  for (const bucket of ['uploads', 'results', 'reports'] as const) await deleteBlobs(host, bucket, `${pid}/`);

  await deleteRows(host, 'projects', partition, PROJECT_ROW);
  await deleteBlobs(host, 'overflow', overflowPrefix('projects', partition));
  await write(host, [projects.remove(project)]);
}
