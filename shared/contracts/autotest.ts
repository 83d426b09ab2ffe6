import { z } from 'zod';
import { line } from '#shared/domain/common/fields.ts';
import {
  AutotestRequest,
  OwnProperty,
  RequestStatus,
  StoredRequest,
} from '#shared/domain/proofs/autotest.ts';
import { endpoint } from './endpoint.ts';
import { edits, type Grant, logs } from './grants.ts';
import { listQuery } from './paging.ts';

const changes: Grant[] = [...edits('projects-fv-results'), logs];

export const autotestApi = {
  results: endpoint({
    id: 'autotest/results',
    summary:
      'Read the requests of up to 20 tasks, named with commas between them. `file` picks one result file',
    method: 'GET',
    path: '/api/task/{pid}/autotest/{tids}',
    access: 'project:view',
    query: z.object({ file: line().optional() }),
    response: z.object({
      requests: z.array(AutotestRequest.extend({ tid: z.string() })),
      files: z.array(z.string()),
    }),
    grants: ['read:tasks', 'get:results', 'read:projects-fv-results'],
  }),
  list: endpoint({
    id: 'autotest/list',
    summary: "List a project's autotest requests",
    method: 'GET',
    path: '/api/autotest/{pid}/list',
    access: 'project:view',
    query: listQuery,
    response: z.array(StoredRequest),
    grants: ['read:projects-fv-results'],
  }),
  create: endpoint({
    id: 'autotest/create',
    summary: 'Add a property as a Solidity expression, for the next run of autotest to test',
    method: 'POST',
    path: '/api/autotest/{pid}/create',
    access: 'project:author',
    body: OwnProperty,
    response: StoredRequest,
    grants: changes,
  }),
  update: endpoint({
    id: 'autotest/update',
    summary: 'Give requests a status',
    method: 'PATCH',
    path: '/api/autotest/{pid}/update',
    access: 'project:author',
    body: z.object({ rids: z.array(line(100)).min(1).max(1000), status: RequestStatus }),
    grants: changes,
  }),
  delete: endpoint({
    id: 'autotest/delete',
    summary: 'Remove a request. The next run proposes it again, unless an auditor wrote it',
    method: 'DELETE',
    path: '/api/autotest/{pid}/delete',
    access: 'project:author',
    query: z.object({ rid: line(100) }),
    grants: changes,
  }),
};
