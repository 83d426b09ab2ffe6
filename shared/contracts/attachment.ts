import { z } from 'zod';
import { Attachment } from '#shared/domain/attachments/attachment.ts';
import { line } from '#shared/domain/common/fields.ts';
import { endpoint } from './endpoint.ts';
import { edits, logs } from './grants.ts';
import { listQuery } from './paging.ts';

export const attachmentApi = {
  list: endpoint({
    id: 'attachment/list',
    summary: "List a project's attachments, oldest first",
    method: 'GET',
    path: '/api/report/{pid}/attachments/list',
    access: 'project:view',
    query: listQuery,
    response: z.array(Attachment),
    grants: ['read:projects-reports'],
  }),
  create: endpoint({
    id: 'attachment/create',
    summary:
      'Start an attachment. PUT exactly `size` bytes to `url`, then complete it. One that `replaces` another takes its id',
    method: 'POST',
    path: '/api/report/{pid}/attachments/create',
    access: 'project:author',
    body: Attachment.pick({ name: true }).extend({
      size: z.int().min(1, 'The file is empty'),
      fid: line(100).optional(),
      replaces: line(100).optional(),
    }),
    response: Attachment.extend({ url: z.string() }),
    grants: ['write:projects-reports', 'put:uploads'],
  }),
  complete: endpoint({
    id: 'attachment/complete',
    summary: "Say that an attachment's bytes are there",
    method: 'POST',
    path: '/api/report/{pid}/attachments/{id}/complete',
    access: 'project:author',
    response: Attachment,
    grants: [
      ...edits('projects-reports', 'projects-findings'),
      'get:uploads',
      'put:uploads',
      'put:reports',
      logs,
    ],
  }),
  download: endpoint({
    id: 'attachment/download',
    summary: 'Download an attachment',
    method: 'GET',
    path: '/api/report/{pid}/attachments/{id}',
    access: 'project:view',
    response: 'file',
    grants: ['read:projects-reports', 'get:reports'],
  }),
  delete: endpoint({
    id: 'attachment/delete',
    summary: 'Delete an attachment for good. Only the files of versions that were made with it still show it',
    method: 'DELETE',
    path: '/api/report/{pid}/attachments/{id}/delete',
    access: 'project:author',
    grants: [...edits('projects-reports', 'projects-findings'), 'put:reports', 'put:uploads', logs],
  }),
};
