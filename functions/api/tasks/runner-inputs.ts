import { handle } from '#functions/middleware/endpoint.ts';
import { mountsOn } from '#functions/services/sources/mounts.ts';
import { scopeOf } from '#functions/services/sources/scope.ts';
import { hooksOf } from '#functions/services/tasks/hooks/registry.ts';
import { needsRunner } from '#functions/services/tasks/jobs.ts';
import { packKeys } from '#functions/store/packs.ts';
import { tasksOfJob } from '#functions/store/tasks.ts';
import { runnerApi } from '#shared/contracts/runner.ts';
import { isSideCode } from '#shared/domain/sources/scope.ts';
import { rootOf } from '#shared/domain/sources/source.ts';

export const handler = handle(runnerApi.inputs, async ({ host, job }) => {
  const urlsOf = async (root: string) => ({
    manifestUrl: await host.blobs.downloadUrl('sources', packKeys(root).manifest),
    packUrl: await host.blobs.downloadUrl('sources', packKeys(root).pack),
  });
  const sources = job.sources.map(async (source) => {
    const root = rootOf(source);
    const scope = await scopeOf(host, job.pid, [source]);
    return {
      root,
      prefix: source.prefix,
      ...(await urlsOf(root)),
      libraries: await Promise.all(
        (await mountsOn(host, job.pid, source)).map(async ({ path, library }) => ({
          path,
          prefix: library.prefix,
          ...(await urlsOf(rootOf(library))),
        })),
      ),
      alsoAnalyse: scope.filter(({ selected, path }) => selected && isSideCode(path)).map(({ path }) => path),
      outOfScope: scope
        .filter(({ selected, path, language }) => !selected && language === 'Solidity' && !isSideCode(path))
        .map(({ path }) => path),
    };
  });
  const tasks = (await tasksOfJob(host, job)).filter(needsRunner).map(async (task) => {
    const { tid, checkId, env } = task;
    return { tid, checkId, env, supplied: await (await hooksOf(checkId)).supply?.(host, task) };
  });
  return { sources: await Promise.all(sources), tasks: await Promise.all(tasks) };
});
