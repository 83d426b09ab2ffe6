import { z } from 'zod';
import { rev } from '#shared/domain/common/fields.ts';
import { Todo, todoFields } from '#shared/domain/projects/todo.ts';
import { endpoint } from './endpoint.ts';
import { logs, notifies } from './grants.ts';
import { listQuery } from './paging.ts';

export const todoApi = {
  list: endpoint({
    id: 'todo/list',
    summary: "List a project's to-dos, oldest first",
    method: 'GET',
    path: '/api/project/{pid}/todo/list',
    access: 'project:view',
    query: listQuery,
    response: z.array(Todo),
    grants: [],
  }),
  create: endpoint({
    id: 'todo/create',
    summary: 'Add a to-do',
    method: 'POST',
    path: '/api/project/{pid}/todo/create',
    access: 'project:edit',
    body: todoFields.partial().required({ title: true }),
    response: Todo,
    grants: [...notifies, 'write:projects', logs],
  }),
  update: endpoint({
    id: 'todo/update',
    summary: 'Change a to-do',
    method: 'PATCH',
    path: '/api/project/{pid}/todo/{id}/update',
    access: 'project:edit',
    body: todoFields.extend({ rev }).partial(),
    response: Todo,
    grants: [...notifies, 'write:projects', logs],
  }),
  delete: endpoint({
    id: 'todo/delete',
    summary: 'Remove a to-do',
    method: 'DELETE',
    path: '/api/project/{pid}/todo/{id}/delete',
    access: 'project:edit',
    grants: [...notifies, 'write:projects', logs],
  }),
};
