import { handle } from '#functions/middleware/endpoint.ts';
import { getFirm } from '#functions/store/auth.ts';
import { firmApi } from '#shared/contracts/people.ts';

export const handler = handle(firmApi.get, ({ host }) => getFirm(host));
