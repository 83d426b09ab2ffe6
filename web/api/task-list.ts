import { taskApi } from '#shared/contracts/task.ts';
import { SUITE_CHECK } from '#shared/domain/pocs/suite.ts';
import { rootOf } from '#shared/domain/sources/source.ts';
import type { CheckOutput, ResultKind } from '#shared/domain/tasks/check-result.ts';
import { isFinished, type Task } from '#shared/domain/tasks/task.ts';
import { useEngagement } from './project.ts';
import { useApiList } from './queries.ts';

const POLL_MS = 1000;

/** The open engagement's runs of one check, newest first, followed closely while one is under way. */
export function useTaskList(checkId: string): Task[] {
  const own = (tasks: Task[] = []) => tasks.filter((task) => task.checkId === checkId);
  const { data } = useApiList(
    taskApi.list,
    { params: { pid: useEngagement().pid } },
    { refetchInterval: ({ state }) => !own(state.data).every(isFinished) && POLL_MS },
  );
  return own(data).sort((a, b) => b.created - a.created);
}

/** The runs of the client's tests on a source, newest first. */
export const useSuiteRuns = (root: string) =>
  useTaskList(SUITE_CHECK).filter(({ sources }) => sources.some((source) => rootOf(source) === root));

/** One kind of a task's results. Undefined until the task has them. */
export const useSuiteResults = <Kind extends Extract<ResultKind, 'tests' | 'testCoverage' | 'warnings'>>(
  task: Task | undefined,
  type: Kind,
) =>
  useApiList(
    taskApi.result,
    { params: { tid: task?.tid ?? '' }, query: { type, limit: 10_000 } },
    {
      enabled: Boolean(task?.results),
      staleTime: Number.POSITIVE_INFINITY,
      select: (results) => results as NonNullable<CheckOutput[Kind]>,
    },
  ).data;

/** The newest coverage that has been measured on a source. */
export function useTestCoverage(root: string) {
  const task = useSuiteRuns(root).find(({ results }) => results?.testCoverage);
  return useSuiteResults(task, 'testCoverage')?.filter(({ file }) => file.startsWith(`${root}/`));
}
