import { z } from 'zod';
import { requiredLine } from '#shared/domain/common/fields.ts';
import { Finding } from '#shared/domain/findings/finding.ts';
import { Exposure, RememberedFunction } from '#shared/domain/similarity/similarity.ts';
import { endpoint } from './endpoint.ts';
import { edits, editsFindings, logs, notifies } from './grants.ts';

/** A location's `file`, or a path in the selected source. */
const file = requiredLine(2000);

const readsIndex = ['read:sources', 'get:sources', 'read:projects-findings'] as const;

export const similarityApi = {
  memory: endpoint({
    id: 'similarity/memory',
    summary: "List a file's functions on which, or on nearly which, other projects have valid findings",
    method: 'GET',
    path: '/api/project/{pid}/memory',
    access: 'project:view',
    query: z.object({ file }),
    response: z.array(RememberedFunction),
    grants: readsIndex,
  }),
  adopt: endpoint({
    id: 'similarity/adopt',
    summary: "Copy another project's finding onto the function at a line. A repeat returns the same copy",
    method: 'POST',
    path: '/api/project/{pid}/memory/adopt',
    access: 'project:author',
    body: z.object({
      file,
      line: z.int().min(1),
      from: z.object({ pid: requiredLine(100), fid: requiredLine(100) }),
    }),
    response: Finding,
    grants: [...readsIndex, ...editsFindings, 'read:clients'],
  }),
  exposure: endpoint({
    id: 'similarity/exposure',
    summary:
      "List the projects that hold an incident's flawed function, and tell the leads of those that you can't open",
    method: 'POST',
    path: '/api/project/{pid}/exposure',
    access: 'project:edit',
    body: z.object({ fid: requiredLine(100).optional() }).prefault({}),
    response: z.array(Exposure),
    grants: [...readsIndex, ...edits('sources'), ...notifies, logs],
  }),
};
