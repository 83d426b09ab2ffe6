import { handle } from '#functions/middleware/endpoint.ts';
import { heldSources } from '#functions/services/sources/source-access.ts';
import { erasureApi } from '#shared/contracts/source.ts';

export const handler = handle(erasureApi.held, ({ host, engagement }) => heldSources(host, engagement));
