import { z } from 'zod';
import { checkCategories } from '#shared/catalogue/definition.ts';
import { keysOf, listOf, requiredLine, withLegacyNames } from '#shared/domain/common/fields.ts';
import { Source } from '#shared/domain/sources/source.ts';
import { ResultKind } from '#shared/domain/tasks/check-result.ts';
import { CheckStanding } from '#shared/domain/tasks/coverage.ts';
import { Job, Task, TaskRequest } from '#shared/domain/tasks/task.ts';
import { endpoint } from './endpoint.ts';
import { edits, editsFindings, enqueues, logs, readsScope } from './grants.ts';
import { listQuery, pageQuery } from './paging.ts';

/** The only container of a runner. */
export const LOG_CONTAINER = 'main';

const checkId = requiredLine(60).describe("Picks a task when {tid} is a job's.").optional();

const CatalogueEntry = z.object({
  checkId: z.string(),
  name: z.string(),
  description: z.string(),
  category: z.string(),
  stage: z.string().optional(),
  outputs: z.array(ResultKind),
  languages: z.array(z.string()).optional(),
  autorun: z.boolean(),
  autoadd: z.boolean(),
  confidence: z.string().optional(),
  env: z.array(
    z.object({
      name: z.string(),
      description: z.string(),
      placeholder: z.string(),
      required: z.boolean(),
      default: z.string().optional(),
      choices: z.object({ as: z.string(), options: z.array(z.string()).readonly() }).optional(),
    }),
  ),
});

export const taskApi = {
  catalogue: endpoint({
    id: 'task/catalogue',
    summary: 'List the checks of a category, with their parameters',
    method: 'GET',
    path: '/api/task/catalogue',
    access: 'staff',
    query: z.object({ category: z.enum(keysOf(checkCategories)).optional() }),
    response: z.array(CatalogueEntry),
    grants: [],
  }),
  schedule: endpoint({
    id: 'task/schedule',
    summary: "Queue checks on some of a project's sources; by default, on the selected ones",
    method: 'POST',
    path: '/api/task/schedule',
    access: 'engagement:edit',
    body: withLegacyNames(
      { source: 'sources' },
      z.object({
        pid: requiredLine(100).nullish(),
        qid: requiredLine(100).nullish(),
        taskRequests: z.array(TaskRequest).min(1, 'Name at least one check').max(40),
        sources: listOf(Source, 40).optional(),
        autorun: z.boolean().optional(),
      }),
    ),
    response: z.array(Task),
    grants: ['read:sources', ...edits('tasks'), ...enqueues('checks'), logs],
  }),
  list: endpoint({
    id: 'task/list',
    summary: "List a project's or a quote's tasks, newest first",
    method: 'GET',
    path: '/api/task/project/{pid}',
    quotePath: '/api/task/quote/{qid}',
    access: 'engagement:view',
    query: listQuery,
    response: z.array(Task),
    grants: ['read:tasks'],
  }),
  coverage: endpoint({
    id: 'task/coverage',
    summary:
      "Say, for each check that looks for flaws, which files in the project's scope it has not analysed",
    method: 'GET',
    path: '/api/project/{pid}/checks',
    access: 'project:view',
    response: z.array(CheckStanding),
    grants: ['read:tasks', 'get:results', ...readsScope],
  }),
  get: endpoint({
    id: 'task/get',
    summary: 'Get a task or a job',
    method: 'GET',
    path: '/api/task/{tid}',
    access: 'task:view',
    response: z.discriminatedUnion('kind', [Task, Job]),
    grants: [],
  }),
  update: endpoint({
    id: 'task/update',
    summary: "Adopt a task's findings into its project. Only the runner writes status and results",
    method: 'PATCH',
    path: '/api/task/{tid}/update',
    access: 'task:author',
    body: z.object({ adopted: z.boolean(), status: z.unknown(), results: z.unknown() }).partial(),
    response: Task,
    grants: ['write:tasks', 'get:results', ...editsFindings],
  }),
  cancel: endpoint({
    id: 'task/cancel',
    summary: "Stop a task, or all that remain of a job's. Each ends as FAILED and `canceled`",
    method: 'POST',
    path: '/api/task/{tid}/cancel',
    access: 'task:edit',
    whileDeleted: true,
    response: z.array(Task),
    grants: ['write:tasks', logs],
  }),
  retry: endpoint({
    id: 'task/retry',
    summary: "Queue a finished task's check again, or those of a job's failed tasks, as new tasks",
    method: 'POST',
    path: '/api/task/{tid}/retry',
    access: 'task:edit',
    response: z.array(Task),
    grants: ['read:sources', 'write:tasks', ...enqueues('checks'), logs],
  }),
  logs: endpoint({
    id: 'task/logs',
    summary: "Get a task's log lines so far",
    method: 'GET',
    path: '/api/task/{tid}/logs',
    access: 'task:view',
    query: z.object({ checkId, container: requiredLine(60).optional() }),
    response: z.array(z.string()),
    grants: ['get:results'],
  }),
  result: endpoint({
    id: 'task/result',
    summary: "List a task's results of one kind; by default, of its check's first kind",
    method: 'GET',
    path: '/api/task/{tid}/result',
    access: 'task:view',
    query: pageQuery.extend({ checkId, type: ResultKind.optional(), nextToken: pageQuery.shape.cursor }),
    // Not a union of the kinds: that would cut each result down to the first kind that it resembles.
    response: z.array(z.looseObject({})),
    grants: ['get:results'],
  }),
};
