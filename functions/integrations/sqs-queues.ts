import { SendMessageCommand, SQSClient, type SQSClientConfig } from '@aws-sdk/client-sqs';
import type { Queue } from '#shared/contracts/messages.ts';
import type { Queues } from './queues.ts';

/** SQS rejects two characters that `JSON.stringify` leaves as they are. */
const toBody = (message: unknown) =>
  JSON.stringify(message).replace(/[\ufffe\uffff]/g, (found) => `\\u${found.charCodeAt(0).toString(16)}`);

export function sqsQueues(config: SQSClientConfig, urlOf: (queue: Queue) => string): Queues {
  const sqs = new SQSClient(config);
  return {
    async send(queue, message, DelaySeconds) {
      await sqs.send(
        new SendMessageCommand({ QueueUrl: urlOf(queue), MessageBody: toBody(message), DelaySeconds }),
      );
    },
  };
}
