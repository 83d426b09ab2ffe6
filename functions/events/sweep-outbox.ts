import { react } from '#functions/middleware/worker.ts';
import { deliver, undelivered } from '#functions/store/outbox.ts';

/** Sends what handlers committed but failed to send. One that is being sent right now just arrives twice. */
export const handler = react(async (host) => {
  for await (const { record } of undelivered(host)()) await deliver(host, record);
});
