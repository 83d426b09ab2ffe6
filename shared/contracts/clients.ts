import { z } from 'zod';
import { Client, clientFields } from '#shared/domain/clients/client.ts';
import { clearedByNull, rev } from '#shared/domain/common/fields.ts';
import { Project } from '#shared/domain/projects/project.ts';
import { Quote } from '#shared/domain/quotes/quote.ts';
import { endpoint } from './endpoint.ts';
import { edits, logs } from './grants.ts';
import { listQuery } from './paging.ts';

export const clientApi = {
  list: endpoint({
    id: 'client/list',
    summary: 'List the clients, oldest first',
    method: 'GET',
    path: '/api/client/list',
    access: 'staff',
    query: listQuery,
    response: z.array(Client),
    grants: ['read:clients', 'read:projects'],
  }),
  get: endpoint({
    id: 'client/get',
    summary: 'Get a client',
    method: 'GET',
    path: '/api/client/{id}',
    access: 'staff',
    response: Client,
    grants: ['read:clients', 'read:projects'],
  }),
  projects: endpoint({
    id: 'client/projects',
    summary: "List those of a client's projects that you can see, newest first",
    method: 'GET',
    path: '/api/client/{id}/projects',
    access: 'staff',
    query: listQuery,
    response: z.array(Project),
    grants: ['read:clients', 'read:projects'],
  }),
  quotes: endpoint({
    id: 'client/quotes',
    summary: "List those of a client's quotes that you can see, newest first",
    method: 'GET',
    path: '/api/client/{id}/quotes',
    access: 'staff',
    query: listQuery,
    response: z.array(Quote),
    grants: ['read:clients', 'read:projects', 'read:quotes'],
  }),
  create: endpoint({
    id: 'client/create',
    summary: 'Add a client. The projects and quotes that already give its name become its own',
    method: 'POST',
    path: '/api/client/create',
    access: 'clients',
    body: clearedByNull(clientFields.partial().required({ name: true })),
    response: Client,
    grants: [...edits('clients'), logs],
  }),
  update: endpoint({
    id: 'client/update',
    summary: 'Change a client. A rename keeps the old name among its aliases',
    method: 'PATCH',
    path: '/api/client/{id}/update',
    access: 'clients',
    body: clearedByNull(clientFields.extend({ rev }).partial()),
    response: Client,
    grants: [...edits('clients'), logs],
  }),
  delete: endpoint({
    id: 'client/delete',
    summary: 'Remove a client and its contacts. Its projects and quotes keep the name as text',
    method: 'DELETE',
    path: '/api/client/{id}/delete',
    access: 'clients',
    grants: [...edits('clients'), logs],
  }),
};
