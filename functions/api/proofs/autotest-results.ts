import { handle } from '#functions/middleware/endpoint.ts';
import { withStatuses } from '#functions/services/proofs/autotest.ts';
import { readOutput } from '#functions/store/task-output.ts';
import { getTask } from '#functions/store/tasks.ts';
import { autotestApi } from '#shared/contracts/autotest.ts';
import { invalid, notFound } from '#shared/domain/common/refusal.ts';
import { resultFileOf } from '#shared/domain/proofs/autotest.ts';

const MAX_TASKS = 20;

export const handler = handle(
  autotestApi.results,
  async ({ host, params: { pid, tids }, query: { file } }) => {
    const wanted = [...new Set(tids.split(',').filter(Boolean))];
    if (wanted.length > MAX_TASKS) throw invalid(`At most ${MAX_TASKS} tasks can be read at once`);
    const found = await Promise.all(
      wanted.map(async (tid) => {
        const task = await getTask(host, tid);
        if (task.pid !== pid) throw notFound(`This project has no task "${tid}"`);
        const output = task.results && (await readOutput(host, task));
        return (output?.autotestRequests ?? []).map((request) => ({ ...request, tid }));
      }),
    );
    const all = await withStatuses(host, pid, found.flat());
    const files = [...new Set(all.map(resultFileOf))].sort();
    if (file && !files.includes(file)) throw notFound(`These tasks have no result file "${file}"`);
    return { requests: all.filter((request) => !file || resultFileOf(request) === file), files };
  },
);
