import type { Host } from '#functions/integrations/host.ts';
import type { Write } from '#functions/store/commit.ts';
import type { Principal } from '#shared/domain/people/people.ts';
import type { CheckOutput, ResultKind } from '#shared/domain/tasks/check-result.ts';
import type { Task } from '#shared/domain/tasks/task.ts';

/**
 * The server's part in a check. A runner has no rights to any table or outside service, so what needs them
 * happens here. Each hook has the grants of the contract named beside it.
 */
export interface CheckHooks {
  /** JSON for the check, which finds it in `supplied`. `runnerApi.inputs`. */
  supply?(host: Host, task: Task): Promise<unknown>;
  /** Turns the check's `lookups` into results, before the task stops. It may run twice. `workers.ingestResults`. */
  complete?(host: Host, task: Task, output: CheckOutput): Promise<CheckOutput>;
  /**
   * Stores what outlives the task, given the completed output and its lookups. The writes returned commit
   * with the task's end. What is too much for that it commits itself, idempotently. `workers.ingestResults`.
   */
  store?(host: Host, task: Task, output: CheckOutput): Promise<Write[]>;
  /** The stored output as this viewer may see it. Only `kind` is about to be read. `taskApi.result`. */
  present?(host: Host, viewer: Principal, output: CheckOutput, kind: ResultKind): Promise<CheckOutput>;
}
