import { react } from '#functions/middleware/worker.ts';
import { sweepPurged } from '#functions/services/projects/purge.ts';
import { forgetLostMessages } from '#functions/store/outbox.ts';
import { dropExpiredReceipts } from '#functions/store/receipts.ts';

export const handler = react(async (host) => {
  await sweepPurged(host);
  await dropExpiredReceipts(host);
  await forgetLostMessages(host);
});
