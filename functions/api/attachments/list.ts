import { handle } from '#functions/middleware/endpoint.ts';
import { pageOf } from '#functions/services/common/paging.ts';
import { attachmentsOf } from '#functions/store/attachments.ts';
import { attachmentApi } from '#shared/contracts/attachment.ts';

export const handler = handle(attachmentApi.list, ({ host, params, query }) =>
  pageOf(attachmentsOf(host, params.pid), query, {
    show: (attachment) => (attachment.status === 'stored' ? attachment : undefined),
  }),
);
