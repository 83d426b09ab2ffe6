import { z } from 'zod';
import { AnyResult, ResultKind } from '#shared/domain/check-result.ts';
import { listOf, requiredLine } from '#shared/domain/fields.ts';
import { Source } from '#shared/domain/source.ts';
import { Job, Task, TaskRequest } from '#shared/domain/task.ts';
import { endpoint } from './endpoint.ts';
import { editsFindings, enqueues, logs } from './grants.ts';
import { listQuery, pageQuery } from './paging.ts';

export const taskApi = {
  schedule: endpoint({
    id: 'task/schedule',
    summary: "Queue checks on some of a project's sources; by default, on the selected ones",
    method: 'POST',
    path: '/api/task/schedule',
    access: 'engagement:edit',
    body: z.object({
      pid: requiredLine(100).nullish(),
      qid: requiredLine(100).nullish(),
      taskRequests: z.array(TaskRequest).min(1, 'Name at least one check').max(40),
      sources: listOf(Source, 40).optional(),
      autorun: z.boolean().optional(),
    }),
    response: z.array(Task),
    grants: ['read:sources', 'write:tasks', ...enqueues('checks'), logs],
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
  logs: endpoint({
    id: 'task/logs',
    summary: "Get a task's log lines so far",
    method: 'GET',
    path: '/api/task/{tid}/logs',
    access: 'task:view',
    response: z.array(z.string()),
    grants: ['get:results'],
  }),
  result: endpoint({
    id: 'task/result',
    summary: "List a task's results of one kind; by default, of its check's first kind",
    method: 'GET',
    path: '/api/task/{tid}/result',
    access: 'task:view',
    query: pageQuery.extend({ type: ResultKind.optional(), nextToken: pageQuery.shape.cursor }),
    response: z.array(AnyResult),
    grants: ['get:results'],
  }),
};
