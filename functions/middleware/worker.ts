import type { SQSBatchResponse, SQSEvent, SQSRecord } from 'aws-lambda';
import type { Host } from '#functions/integrations/host.ts';
import { logger } from '#functions/integrations/logger.ts';
import { Contention } from '#functions/store/commit.ts';
import { strikeOff } from '#functions/store/outbox.ts';
import { MAX_RECEIVES, type Message, messages, type Queue } from '#shared/contracts/messages.ts';
import { messageOf, Refusal } from '#shared/domain/common/refusal.ts';
import { type HostContext, hostOf } from './context.ts';

interface Consumer<Q extends Queue> {
  /** Must be safe to repeat. A `Refusal` is final; after any other error the message comes again. */
  work(host: Host, message: Message<Q>): Promise<void>;
  /** Records why the work will never be done, so that nobody waits for it. */
  giveUp?(host: Host, message: Message<Q>, cause: string): Promise<void>;
}

/** From 5 seconds to about 5 minutes. Left alone, a failed message waits as long as its worker may run. */
const retrySeconds = (receives: number) => 5 * 4 ** (receives - 1);

/** The Lambda handler for a queue's worker. */
export function consume<Q extends Queue>(
  worker: { id: string; trigger: { queue: Q } },
  consumer: Consumer<Q>,
) {
  async function isSettled(host: Host, { body, attributes, messageId }: SQSRecord): Promise<boolean> {
    const message = messages[worker.trigger.queue].parse(JSON.parse(body)) as Message<Q>;
    const receives = Number(attributes.ApproximateReceiveCount);
    // A delivery that crashes or times out reports nothing, so the last one is kept for giving up.
    if (receives >= MAX_RECEIVES) {
      await consumer.giveUp?.(host, message, `Gave up after ${receives - 1} attempts`);
      return false;
    }
    try {
      await consumer.work(host, message);
      return true;
    } catch (error) {
      const refused = error instanceof Refusal && !(error instanceof Contention);
      logger[refused ? 'info' : 'error']('Work failed', { worker: worker.id, messageId, receives, error });
      if (refused || receives === MAX_RECEIVES - 1) await consumer.giveUp?.(host, message, messageOf(error));
      return refused;
    }
  }

  return async (event: SQSEvent, context: HostContext): Promise<SQSBatchResponse> => {
    const batchItemFailures = [];
    for (const record of event.Records) {
      const host = hostOf(context);
      const isDone = await isSettled(host, record);
      const receives = Number(record.attributes.ApproximateReceiveCount);
      const { owed }: { owed?: string } = JSON.parse(record.body);
      if (owed && (isDone || receives >= MAX_RECEIVES)) {
        // A row that stays behind costs no more than a repeat after a restore.
        await strikeOff(host, owed).catch((error: unknown) =>
          logger.warn('A message was not struck off', { error }),
        );
      }
      if (isDone) continue;
      batchItemFailures.push({ itemIdentifier: record.messageId });
      await host.queues.retryIn?.(
        worker.trigger.queue,
        record.receiptHandle,
        retrySeconds(Math.min(receives, MAX_RECEIVES - 1)),
      );
    }
    return { batchItemFailures };
  };
}

/** The Lambda handler for a schedule or an event. */
export const react =
  (work: (host: Host, event: unknown) => Promise<void>) => (event: unknown, context: HostContext) =>
    work(hostOf(context), event);
