import type { Message, Queue } from '#shared/contracts/messages.ts';

/** SQS holds a message back no longer than this. */
export const MAX_DELAY_SECONDS = 900;

/** SQS on AWS, a folder locally. A message is delivered at least once. Handlers send through the outbox. */
export interface Queues {
  /** `owed` names the message's row in the outbox. */
  send<Q extends Queue>(
    queue: Q,
    message: Message<Q> & { owed?: string },
    delaySeconds?: number,
  ): Promise<void>;
  /** Brings a failed message back after `seconds`. The local queues have a back-off of their own. */
  retryIn?(queue: Queue, receipt: string, seconds: number): Promise<void>;
}
