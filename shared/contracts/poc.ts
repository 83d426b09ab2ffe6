import { z } from 'zod';
import { line, requiredLine } from '#shared/domain/common/fields.ts';
import { ClientSetUp } from '#shared/domain/pocs/skeleton.ts';
import { endpoint } from './endpoint.ts';

/** A proof is saved as its finding's `poc`, and run by scheduling the `proof-of-concept` check. */
export const pocApi = {
  setUps: endpoint({
    id: 'poc/set-ups',
    summary: "List the client's test set-ups and deploy scripts in a source, best first for the file `near`",
    method: 'GET',
    path: '/api/project/{pid}/poc/set-ups',
    access: 'project:view',
    query: z.object({ source: requiredLine(2000), near: line(2000).optional() }),
    response: z.array(ClientSetUp),
    grants: ['get:sources'],
  }),
};
