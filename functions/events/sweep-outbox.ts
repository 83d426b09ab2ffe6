import { react } from '#functions/middleware/worker.ts';
import { deliveriesByDue, wake } from '#functions/store/deliveries.ts';
import { deliver, undelivered } from '#functions/store/outbox.ts';

/**
 * Sends what handlers committed but failed to send; one that is being sent right now just arrives twice.
 * Then it calls the courier of each lane that has a delivery due.
 */
export const handler = react(async (host) => {
  for await (const { record } of undelivered(host)()) await deliver(host, record);

  const woken = new Set<string>();
  for await (const { record } of deliveriesByDue(host)()) {
    if ((record.due ?? 0) > Date.now()) break;
    const lane = `${record.kind} ${record.lane}`;
    if (!woken.has(lane)) await wake(host, record);
    woken.add(lane);
  }
});
