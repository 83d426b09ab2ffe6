import { z } from 'zod';
import { line, rev } from '#shared/domain/common/fields.ts';
import { FvResult, fvResultFields, fvResultKey } from '#shared/domain/proofs/fv-result.ts';
import { endpoint } from './endpoint.ts';
import { edits, type Grant, logs } from './grants.ts';
import { listQuery } from './paging.ts';

const given = fvResultFields.partial().extend({ ...fvResultKey.shape, sid: line(2000).nullish() });
const changes: Grant[] = [...edits('projects-fv-results'), 'read:projects', logs];

/**
 * The calls on one result are for `staff`, since a blank `pid` has a message of its own. Their handlers then
 * ask for the right on that project.
 */
export const fvResultApi = {
  list: endpoint({
    id: 'fv-result/list',
    summary: "List a project's model-checker results",
    method: 'GET',
    path: '/api/fv-result/{pid}/list',
    access: 'project:view',
    query: listQuery,
    response: z.array(FvResult),
    grants: ['read:projects-fv-results'],
  }),
  get: endpoint({
    id: 'fv-result/get',
    summary: 'Read a model-checker result of a project that the caller sees',
    method: 'GET',
    path: '/api/fv-result/get',
    access: 'staff',
    query: fvResultKey,
    response: FvResult,
    grants: ['read:projects-fv-results', 'read:projects'],
  }),
  create: endpoint({
    id: 'fv-result/create',
    summary: 'Add a model-checker result to a project whose report the caller may edit',
    method: 'POST',
    path: '/api/fv-result/create',
    access: 'staff',
    body: given.nullish(),
    response: FvResult,
    grants: changes,
  }),
  update: endpoint({
    id: 'fv-result/update',
    summary: 'Change a model-checker result',
    method: 'PATCH',
    path: '/api/fv-result/update',
    access: 'staff',
    body: given.extend({ rev: rev.optional() }).nullish(),
    response: FvResult,
    grants: changes,
  }),
  delete: endpoint({
    id: 'fv-result/delete',
    summary: 'Remove a model-checker result',
    method: 'DELETE',
    path: '/api/fv-result/delete',
    access: 'staff',
    query: fvResultKey,
    grants: changes,
  }),
  show: endpoint({
    id: 'fv-result/show',
    summary: "Put a contract's results into the report, or leave them out",
    method: 'PATCH',
    path: '/api/fv-result/{pid}/visibility',
    access: 'project:author',
    body: z.object({ rids: z.array(line(2100)).min(1).max(5000), visible: z.boolean() }),
    grants: changes,
  }),
};
