import { randomUUID } from 'node:crypto';
import {
  ChangeMessageVisibilityCommand,
  SendMessageCommand,
  SQSClient,
  type SQSClientConfig,
} from '@aws-sdk/client-sqs';
import { isFifo, type Queue } from '#shared/contracts/messages.ts';
import type { Queues } from './queues.ts';

/** SQS rejects two characters that `JSON.stringify` leaves as they are. */
const toBody = (message: unknown) =>
  JSON.stringify(message).replace(/[\ufffe\uffff]/g, (found) => `\\u${found.charCodeAt(0).toString(16)}`);

export function sqsQueues(config: SQSClientConfig, urlOf: (queue: Queue) => string): Queues {
  const sqs = new SQSClient(config);
  return {
    async send(queue, message, DelaySeconds) {
      // Two calls to one lane are equal, and SQS must not take the second for a repeat of the first.
      const placing =
        isFifo(queue) && 'lane' in message
          ? { MessageGroupId: message.lane, MessageDeduplicationId: randomUUID() }
          : { DelaySeconds };
      await sqs.send(
        new SendMessageCommand({ QueueUrl: urlOf(queue), MessageBody: toBody(message), ...placing }),
      );
    },
    async retryIn(queue, ReceiptHandle, VisibilityTimeout) {
      await sqs.send(
        new ChangeMessageVisibilityCommand({ QueueUrl: urlOf(queue), ReceiptHandle, VisibilityTimeout }),
      );
    },
  };
}
