import { handle } from '#functions/middleware/endpoint.ts';
import { linksOf } from '#functions/store/portal.ts';
import { publishingApi } from '#shared/contracts/portal.ts';

export const handler = handle(publishingApi.links, ({ host, project }) => linksOf(host, project.pid));
