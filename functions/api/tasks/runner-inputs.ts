import { handle } from '#functions/middleware/endpoint.ts';
import { scopeOf } from '#functions/services/sources/scope.ts';
import { hooksOf } from '#functions/services/tasks/hooks/registry.ts';
import { needsRunner } from '#functions/services/tasks/jobs.ts';
import { packKeys } from '#functions/store/packs.ts';
import { tasksOfJob } from '#functions/store/tasks.ts';
import { runnerApi } from '#shared/contracts/runner.ts';
import { isSideCode } from '#shared/domain/sources/scope.ts';
import { rootOf } from '#shared/domain/sources/source.ts';

export const handler = handle(runnerApi.inputs, async ({ host, job }) => {
  const sources = job.sources.map(async (source) => {
    const root = rootOf(source);
    const scope = await scopeOf(host, job.pid, [source]);
    return {
      root,
      prefix: source.prefix,
      manifestUrl: await host.blobs.downloadUrl('sources', packKeys(root).manifest),
      packUrl: await host.blobs.downloadUrl('sources', packKeys(root).pack),
      alsoAnalyse: scope.filter(({ selected, path }) => selected && isSideCode(path)).map(({ path }) => path),
    };
  });
  const tasks = (await tasksOfJob(host, job)).filter(needsRunner).map(async (task) => {
    const { tid, checkId, env } = task;
    return { tid, checkId, env, supplied: await (await hooksOf(checkId)).supply?.(host, task) };
  });
  return { sources: await Promise.all(sources), tasks: await Promise.all(tasks) };
});
