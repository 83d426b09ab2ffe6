import { taskApi } from '#shared/contracts/task.ts';
import type { CheckOutput, ResultKind } from '#shared/domain/tasks/check-result.ts';
import { useApiList } from '#web/api/queries.ts';

/** A finished task's results of one kind. The contract's reply is any kind; `type` decides which. */
export const useResults = <Kind extends ResultKind>(tid: string, type: Kind) =>
  useApiList(
    taskApi.result,
    { params: { tid }, query: { type, limit: 10_000 } },
    { staleTime: Number.POSITIVE_INFINITY, select: (results) => results as NonNullable<CheckOutput[Kind]> },
  );
