import { handle } from '#functions/middleware/endpoint.ts';
import { projectApi } from '#shared/contracts/project.ts';

export const handler = handle(projectApi.get, async ({ project }) => project);
