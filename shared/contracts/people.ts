import { z } from 'zod';
import { email, rev } from '#shared/domain/common/fields.ts';
import { Firm, firmFields } from '#shared/domain/people/firm.ts';
import { Colleague, User, userFields } from '#shared/domain/people/people.ts';
import { endpoint } from './endpoint.ts';
import { enqueues, logs } from './grants.ts';

export const userApi = {
  colleagues: endpoint({
    id: 'user/colleagues',
    summary: 'List the staff',
    method: 'GET',
    path: '/api/user/list',
    access: 'staff',
    response: z.array(Colleague),
    grants: [],
  }),
  list: endpoint({
    id: 'user/list',
    summary: 'List the staff with their rights and restrictions',
    method: 'GET',
    path: '/api/admin/user/list',
    access: 'admin',
    response: z.array(User),
    grants: [],
  }),
  create: endpoint({
    id: 'user/create',
    summary: 'Add a user. Only a super-admin makes admins',
    method: 'POST',
    path: '/api/admin/user/create',
    access: 'admin',
    body: userFields.partial().required({ name: true }).extend({ email }),
    response: User,
    grants: ['write:auth', ...enqueues('batches'), logs],
  }),
  update: endpoint({
    id: 'user/update',
    summary: 'Change a user',
    method: 'PATCH',
    path: '/api/admin/user/{email}/update',
    access: 'admin',
    body: userFields.extend({ rev }).partial(),
    response: User,
    grants: ['write:auth', ...enqueues('batches'), logs],
  }),
  leave: endpoint({
    id: 'user/leave',
    summary: "Set someone's leave. They, their unit's leads and head, and admins may",
    method: 'PATCH',
    path: '/api/user/{email}/leave',
    access: 'staff',
    body: User.pick({ leave: true, rev: true }).partial(),
    response: User.pick({ email: true, leave: true, rev: true }),
    grants: ['write:auth', logs],
  }),
};

export const firmApi = {
  get: endpoint({
    id: 'firm/get',
    summary: "Get the firm's settings and units",
    method: 'GET',
    path: '/api/firm',
    access: 'staff',
    response: Firm,
    grants: [],
  }),
  update: endpoint({
    id: 'firm/update',
    summary: "Change the firm's settings and units",
    method: 'PATCH',
    path: '/api/firm/update',
    access: 'admin',
    body: firmFields.extend({ rev }).partial(),
    response: Firm,
    grants: [...enqueues('batches'), 'write:auth', logs],
  }),
};
