import { z } from 'zod';
import { endpoint } from './endpoint.ts';

export const docsApi = {
  openApi: endpoint({
    id: 'docs/openapi',
    summary: 'Get this OpenAPI document',
    method: 'GET',
    path: '/api/openapi.json',
    access: 'staff',
    response: z.looseObject({ openapi: z.string() }),
    grants: [],
  }),
};
