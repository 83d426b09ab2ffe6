import { handle } from '#functions/middleware/endpoint.ts';
import { pageOf } from '#functions/services/paging.ts';
import { newestMail } from '#functions/store/mailbox.ts';
import { emailApi } from '#shared/contracts/delivery.ts';

export const handler = handle(emailApi.mailbox, ({ host, query }) => pageOf(newestMail(host), query));
