import { randomUUID } from 'node:crypto';
import {
  ChangeMessageVisibilityCommand,
  CreateQueueCommand,
  DeleteMessageCommand,
  GetQueueAttributesCommand,
  ReceiveMessageCommand,
  SQSClient,
} from '@aws-sdk/client-sqs';
import { afterAll, expect, it, vi } from 'vitest';
import { sqsQueues } from '#functions/integrations/sqs-queues.ts';
import { consume } from '#functions/middleware/worker.ts';
import { isFifo, MAX_RECEIVES, queues } from '#shared/contracts/messages.ts';
import { workers } from '#shared/contracts/workers.ts';
import { queuesContract } from '#test/support/contract-suites/queues.ts';
import { startMoto } from '#test/support/moto.ts';

const moto = await startMoto();
afterAll(moto.stop);
const sqs = new SQSClient(moto.config);

async function createQueue(fifo = false, given = {}) {
  const [QueueName, Attributes] = fifo
    ? [`${randomUUID()}.fifo`, { ...given, FifoQueue: 'true' }]
    : [randomUUID(), given];
  return (await sqs.send(new CreateQueueCommand({ QueueName, Attributes }))).QueueUrl;
}

async function receive(QueueUrl) {
  const { Messages = [] } = await sqs.send(
    new ReceiveMessageCommand({ QueueUrl, MaxNumberOfMessages: 10, MessageSystemAttributeNames: ['All'] }),
  );
  return Messages.map(({ MessageId, Body, Attributes, ReceiptHandle }) => ({
    id: MessageId,
    body: Body,
    receiveCount: Number(Attributes.ApproximateReceiveCount),
    receipt: { QueueUrl, ReceiptHandle },
  }));
}

queuesContract(async () => {
  const [live, dead] = [{}, {}];
  for (const queue of queues) {
    dead[queue] = await createQueue(isFifo(queue));
    const { Attributes } = await sqs.send(
      new GetQueueAttributesCommand({ QueueUrl: dead[queue], AttributeNames: ['QueueArn'] }),
    );
    live[queue] = await createQueue(isFifo(queue), {
      RedrivePolicy: JSON.stringify({
        deadLetterTargetArn: Attributes.QueueArn,
        maxReceiveCount: MAX_RECEIVES,
      }),
    });
  }

  async function drain(queue, handle) {
    const messages = await receive(live[queue]);
    for (const { receipt, ...message } of messages) {
      await handle(message).then(
        () => sqs.send(new DeleteMessageCommand(receipt)),
        () => sqs.send(new ChangeMessageVisibilityCommand({ ...receipt, VisibilityTimeout: 0 })),
      );
    }
    if (messages.length > 0) await drain(queue, handle);
  }

  return {
    queues: sqsQueues(moto.config, (queue) => live[queue]),
    drain,
    deadLetters: (queue) => receive(dead[queue]),
  };
});

it('escapes the characters that SQS rejects', async () => {
  const url = await createQueue();
  const message = { jid: '\u0001\ud800\ufffe\uffff' };
  await sqsQueues(moto.config, () => url).send('checks', message);

  const [{ body }] = await receive(url);
  expect(body).toMatch(/^[ -~]+$/);
  expect(JSON.parse(body)).toEqual(message);
});

it('brings back in seconds the message of a worker that failed once, however long it may run', async () => {
  const url = await createQueue(false, { VisibilityTimeout: '5400' });
  const queues = sqsQueues(moto.config, () => url);
  const retryIn = vi.fn((queue, receipt) => queues.retryIn(queue, receipt, 0));
  await queues.send('sources', { pid: 'p', uploadId: 'u' });
  const handler = consume(workers.unpackUpload, { work: () => Promise.reject(new Error('Passing')) });

  for (const receives of [1, 2, 3]) {
    const [{ id, body, receiveCount, receipt }] = await receive(url);
    expect(receiveCount).toBe(receives);
    const attributes = { ApproximateReceiveCount: String(receiveCount) };
    const Records = [{ messageId: id, body, attributes, receiptHandle: receipt.ReceiptHandle }];
    await handler({ Records }, { host: { queues: { retryIn }, blobs: {} } });
  }
  expect(retryIn.mock.calls.map(([, , seconds]) => seconds)).toEqual([5, 20, 80]);
});
