import { handle } from '#functions/middleware/endpoint.ts';
import { allUsers } from '#functions/store/auth.ts';
import { userApi } from '#shared/contracts/people.ts';

export const handler = handle(userApi.colleagues, ({ host }) => allUsers(host));
