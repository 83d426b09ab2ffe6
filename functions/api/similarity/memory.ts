import { handle } from '#functions/middleware/endpoint.ts';
import { memoriesOf } from '#functions/services/similarity/memory.ts';
import { similarityApi } from '#shared/contracts/similarity.ts';

export const handler = handle(similarityApi.memory, ({ host, user, project, query }) =>
  memoriesOf(host, user, project, query.file),
);
