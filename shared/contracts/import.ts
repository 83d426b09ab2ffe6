import { z } from 'zod';
import { keysOf, oneOf, requiredLine } from '#shared/domain/common/fields.ts';
import { Choices, exportFormats, Import } from '#shared/domain/imports/import.ts';
import { Target } from '#shared/domain/pentests/targets.ts';
import { endpoint } from './endpoint.ts';
import { edits, enqueues, readsScope } from './grants.ts';

/** An import is `create`, a PUT of the bytes, `read`, and once its preview is `ready`, `confirm`. */
export const importApi = {
  create: endpoint({
    id: 'import/create',
    summary:
      "Start an import of a scanner's output, a spreadsheet or an export. PUT exactly `size` bytes to `url`",
    method: 'POST',
    path: '/api/finding/{pid}/import/create',
    access: 'project:author',
    body: z.object({
      name: requiredLine(255),
      size: z.int().min(1, 'The file is empty'),
      keepCredentials: z.boolean().optional(),
    }),
    response: Import.extend({ url: z.string() }),
    grants: ['write:projects-findings', 'put:uploads'],
  }),
  read: endpoint({
    id: 'import/read',
    summary: 'Say that the bytes are there. The import becomes `ready`, with a preview, or `failed`',
    method: 'POST',
    path: '/api/finding/{pid}/import/{id}/read',
    access: 'project:author',
    response: Import,
    grants: [...edits('projects-findings'), 'get:uploads', ...enqueues('imports')],
  }),
  confirm: endpoint({
    id: 'import/confirm',
    summary:
      "Add the new findings of an import that is `ready`, and take its preview's offers as `choices` says. It becomes `imported`",
    method: 'POST',
    path: '/api/finding/{pid}/import/{id}/confirm',
    access: 'project:author',
    body: z.object({ choices: Choices.optional() }),
    response: Import,
    grants: [...edits('projects-findings'), ...enqueues('imports')],
  }),
  get: endpoint({
    id: 'import/get',
    summary: "Get an import's status and preview",
    method: 'GET',
    path: '/api/finding/{pid}/import/{id}',
    access: 'project:view',
    response: Import,
    grants: ['read:projects-findings'],
  }),
  targets: endpoint({
    id: 'import/targets',
    summary: "List the hosts, services and URLs that a pentest's imports have named",
    method: 'GET',
    path: '/api/finding/{pid}/import/targets',
    access: 'project:view',
    response: z.object({ targets: z.array(Target) }),
    grants: ['read:projects-findings'],
  }),
  export: endpoint({
    id: 'import/export',
    summary: "Download a project's findings: `all` that aren't deleted, or those in the `report`",
    method: 'GET',
    path: '/api/finding/{pid}/export',
    access: 'project:view',
    query: z.object({
      format: oneOf(keysOf(exportFormats), { markdown: 'md' }).optional(),
      which: z.enum(['all', 'report']).optional(),
      internal: z
        .stringbool()
        .describe('Include internal texts, reviews, reasons, and findings of the type `note`')
        .optional(),
    }),
    response: 'file',
    grants: ['read:projects-findings', ...readsScope, 'get:reports', 'put:reports'],
  }),
};
