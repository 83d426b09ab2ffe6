import { handle } from '#functions/middleware/endpoint.ts';
import { pageOf } from '#functions/services/common/paging.ts';
import { newestMail } from '#functions/store/mailbox.ts';
import { emailApi } from '#shared/contracts/delivery.ts';
import { isAmong } from '#shared/domain/people/people.ts';

export const handler = handle(emailApi.mailbox, ({ host, user, query }) => {
  // Others' mail tells of projects that an admin may not open. With the picker, anyone can be anyone anyway.
  const readsAll = user.superadmin || !host.oidc;
  return pageOf(newestMail(host), query, {
    show: (mail) => (readsAll || isAmong(user, [mail.to]) ? mail : undefined),
  });
});
