import type { Host } from '#functions/integrations/host.ts';
import { consume } from '#functions/middleware/worker.ts';
import { adoption } from '#functions/services/findings/adopt-findings.ts';
import { scopeOf } from '#functions/services/sources/scope.ts';
import { hooksOf } from '#functions/services/tasks/hooks/registry.ts';
import { advance } from '#functions/services/tasks/jobs.ts';
import { commit, retrying, type Write } from '#functions/store/commit.ts';
import { getProject } from '#functions/store/projects.ts';
import { readUpload, saveOutput } from '#functions/store/task-output.ts';
import { findRun } from '#functions/store/tasks.ts';
import { filesFor } from '#shared/catalogue/checks.ts';
import { workers } from '#shared/contracts/workers.ts';
import { ResultKind } from '#shared/domain/tasks/check-result.ts';
import { coverageOf, notAnalysedAmong } from '#shared/domain/tasks/coverage.ts';
import type { Task } from '#shared/domain/tasks/task.ts';

const settle = (host: Host, tid: string, decide: (task: Task) => Promise<Write[]>) =>
  retrying(async () => {
    const task = await findRun(host, tid);
    if (task?.kind === 'task' && task.status === 'STOPPING') await commit(host, await decide(task));
  });

/** A task stops in the same transaction that adds its findings, so a second delivery doubles nothing. */
export const handler = consume(workers.ingestResults, {
  work: (host, { tid }) =>
    settle(host, tid, async (task) => {
      const hooks = await hooksOf(task.checkId);
      const upload = await readUpload(host, task);
      const { lookups: _, ...completed } = (await hooks.complete?.(host, task, upload)) ?? upload;
      const scope = filesFor(task.checkId, await scopeOf(host, task.pid, task.sources));
      // Someone who checks a source that has nothing in scope means all of it.
      const files = scope.length > 0 ? scope : (completed.targets ?? []);
      const output = { ...completed, notAnalysed: notAnalysedAmong(files, completed) };
      await saveOutput(host, task, output);
      const stored = (await hooks.store?.(host, task, { ...output, lookups: upload.lookups })) ?? [];
      const results = Object.fromEntries(
        ResultKind.options.flatMap((kind) => (output[kind] ? [[kind, output[kind].length]] : [])),
      );
      const coverage = coverageOf(files.length, output.notAnalysed);
      const adopt = task.autoadd
        ? await adoption(host, await getProject(host, task.pid), task, output.findings, task.creator)
        : [];
      return [...advance(task, 'STOPPED', { results, coverage, adopted: task.autoadd }), ...adopt, ...stored];
    }),

  giveUp: (host, { tid }, error) => settle(host, tid, async (task) => advance(task, 'FAILED', { error })),
});
