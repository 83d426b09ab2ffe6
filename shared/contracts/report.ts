import { z } from 'zod';
import { rev, withLegacyNames } from '#shared/domain/fields.ts';
import { Report, ReportVersion, reportFields, SignOff, VersionHeader } from '#shared/domain/report.ts';
import { endpoint } from './endpoint.ts';
import { edits, enqueues, logs, readsScope } from './grants.ts';
import { listQuery } from './paging.ts';

export const reportApi = {
  get: endpoint({
    id: 'report/get',
    summary: "Get a project's working report",
    method: 'GET',
    path: '/api/report/{pid}',
    access: 'project:view',
    response: Report,
    grants: ['read:projects-reports'],
  }),
  update: endpoint({
    id: 'report/update',
    summary: 'Change the working report',
    method: 'PATCH',
    path: '/api/report/{pid}/update',
    access: 'project:author',
    body: withLegacyNames({ overview: 'summary' }, reportFields.extend({ rev }).partial()),
    response: Report,
    grants: [...edits('projects-reports'), logs],
  }),
};

export const versionApi = {
  list: endpoint({
    id: 'version/list',
    summary: "List a report's versions, newest first",
    method: 'GET',
    path: '/api/report/{pid}/version/list',
    access: 'project:view',
    query: listQuery,
    response: z.array(VersionHeader),
    grants: ['read:projects-reports'],
  }),
  get: endpoint({
    id: 'version/get',
    summary: 'Get a version with the records that it was made from',
    method: 'GET',
    path: '/api/report/{pid}/version/{version}',
    access: 'project:view',
    response: ReportVersion,
    grants: ['read:projects-reports', 'get:reports'],
  }),
  create: endpoint({
    id: 'version/create',
    summary: 'Make the next version from the stored records. `signOff` counts only from a reviewer',
    method: 'POST',
    path: '/api/report/{pid}/version/create',
    access: 'project:author',
    body: z.object({ signOff: SignOff.optional() }),
    response: VersionHeader,
    grants: [
      ...edits('projects-reports', 'projects-findings'),
      ...readsScope,
      'put:reports',
      ...enqueues('reports', 'search'),
      logs,
    ],
  }),
  signOff: endpoint({
    id: 'version/sign-off',
    summary: 'Sign a version off. A final one needs every finding in it approved',
    method: 'POST',
    path: '/api/report/{pid}/version/{version}/signoff',
    access: 'project:sign-off',
    response: VersionHeader,
    grants: [...edits('projects-reports'), 'get:reports', logs],
  }),
  export: endpoint({
    id: 'version/export',
    summary: 'Download a version',
    method: 'GET',
    path: '/api/report/{pid}/version/{version}/export',
    access: 'project:view',
    query: z.object({ format: z.enum(['pdf', 'json']).optional() }),
    response: 'file',
    grants: ['read:projects-reports', 'get:reports'],
  }),
};
