import { z } from 'zod';
import { requiredLine } from '#shared/domain/common/fields.ts';
import { Comparison, DeploymentCheck } from '#shared/domain/deployed/deployed.ts';
import { ReportType, renderedFormats } from '#shared/domain/reports/report.ts';
import { endpoint } from './endpoint.ts';
import { edits, enqueues, logs } from './grants.ts';
import { listQuery } from './paging.ts';

export const deployedApi = {
  list: endpoint({
    id: 'deployed/list',
    summary: "List the checks of a project's deployments",
    method: 'GET',
    path: '/api/project/{pid}/deployed/list',
    access: 'project:view',
    query: listQuery,
    response: z.array(DeploymentCheck),
    grants: ['read:projects-reports'],
  }),
  check: endpoint({
    id: 'deployed/check',
    summary:
      "Compare one of the project's deployments with a signed version, by default the newest, and keep watching it",
    method: 'POST',
    path: '/api/project/{pid}/deployed/check',
    access: 'project:edit',
    body: z.object({ url: requiredLine(2000), version: z.int().min(1).optional() }),
    response: DeploymentCheck,
    grants: [...edits('projects-reports'), ...enqueues('deployed'), logs],
  }),
  comparison: endpoint({
    id: 'deployed/comparison',
    summary: "Get a deployment's last comparison, contract by contract, with the diffs",
    method: 'GET',
    path: '/api/project/{pid}/deployed/{id}/comparison',
    access: 'project:view',
    response: Comparison,
    grants: ['read:projects-reports'],
  }),
};

/** But for `signedOff`, all of it is printed in the file. */
export const Issued = z.discriminatedUnion('issued', [
  z.object({ issued: z.literal(false) }),
  z.object({
    issued: z.literal(true),
    firm: z.string(),
    project: z.string(),
    type: ReportType,
    version: z.int(),
    format: z.enum(renderedFormats),
    signedOff: z.boolean(),
  }),
]);
export type Issued = z.infer<typeof Issued>;

export const issuedApi = {
  get: endpoint({
    id: 'issued/get',
    summary: 'Ask whether the file with this SHA-256 is a report that the firm issued',
    method: 'GET',
    path: '/api/verify',
    access: 'public',
    query: z.object({
      sha256: z
        .string()
        .trim()
        .toLowerCase()
        .regex(/^[\da-f]{64}$/, 'Not a SHA-256, which is 64 hexadecimal digits'),
    }),
    response: Issued,
    grants: ['read:projects-reports'],
  }),
};
