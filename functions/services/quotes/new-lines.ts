import type { Host } from '#functions/integrations/host.ts';
import { scopeOf } from '#functions/services/sources/scope.ts';
import { allOf } from '#functions/store/entity.ts';
import { readOutput } from '#functions/store/task-output.ts';
import { runsOf } from '#functions/store/tasks.ts';
import type { Quote } from '#shared/domain/quotes/quote.ts';
import type { CopyCount } from '#shared/domain/similarity/similarity.ts';
import { selectedSources } from '#shared/domain/sources/source.ts';
import { isFinished, type Task } from '#shared/domain/tasks/task.ts';

/** A quote's lines in scope by where they come from, as the newest cloc2 of each selected source found. */
export async function originsOf(host: Host, quote: Quote) {
  const sources = selectedSources(quote.sources);
  const runs = await allOf(runsOf(host, quote.qid, 'task'));
  const tasks = runs.filter((run): run is Task => run.kind === 'task' && run.checkId === 'cloc2');
  const counting = !tasks.every(isFinished);
  const newest = sources.map(({ sid }) =>
    tasks.find((task) => task.status === 'STOPPED' && task.sources.some((source) => source.sid === sid)),
  );
  if (sources.length === 0 || newest.includes(undefined)) return { counting };

  const counts = new Map<string, CopyCount>();
  for (const task of tasks.filter((task) => newest.includes(task)).reverse())
    for (const count of (await readOutput(host, task)).cloc2 ?? []) counts.set(count.file, count);
  const inScope = (await scopeOf(host, quote.qid, sources)).filter(({ selected }) => selected);
  const total = (origin: 'library' | 'earlier') =>
    inScope.reduce((sum, { id }) => sum + (counts.get(id)?.[origin] ?? 0), 0);
  return { counting, known: { library: total('library'), earlier: total('earlier') } };
}
