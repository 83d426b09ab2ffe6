import type { SQSBatchResponse } from 'aws-lambda';
import type { Host } from '#functions/integrations/host.ts';
import { logger } from '#functions/integrations/logger.ts';
import { type Worker, workers } from '#shared/contracts/workers.ts';
import { invokeWorker } from './lambda.ts';
import type { LocalQueues } from './queues.ts';

/** Runs a worker whose failure nobody waits for. The next tick, or the job watchdog, makes up for it. */
export async function runWorker(host: Host, worker: Worker, event: unknown): Promise<void> {
  await invokeWorker(host, worker, event).catch((error: unknown) =>
    logger.error('Work failed', { worker: worker.id, error }),
  );
}

/** Runs at once, which catches up on any downtime, and then after each pause. Runs never overlap. */
function repeat(work: () => Promise<void>, pauseMs: number): () => Promise<void> {
  let timer: NodeJS.Timeout | undefined;
  let stopped = false;
  let current = tick();
  async function tick(): Promise<void> {
    await work();
    if (!stopped) timer = setTimeout(() => (current = tick()), pauseMs);
  }
  return () => {
    stopped = true;
    clearTimeout(timer);
    return current;
  };
}

/** Connects each worker to its queue or timer. Returns what stops the timers. */
export function startWorkers(host: Host, queues: LocalQueues): () => Promise<unknown> {
  const stops = Object.values<Worker>(workers).flatMap((worker) => {
    const { trigger } = worker;
    if ('everyMinutes' in trigger)
      return repeat(() => runWorker(host, worker, {}), trigger.everyMinutes * 60_000);
    if ('queue' in trigger) {
      queues.consume(
        trigger.queue,
        async ({ id, body, receiveCount }) => {
          const record = {
            messageId: id,
            body,
            attributes: { ApproximateReceiveCount: String(receiveCount) },
          };
          const reply = (await invokeWorker(host, worker, { Records: [record] })) as SQSBatchResponse;
          if (reply.batchItemFailures.length > 0)
            throw new Error(`${worker.id} failed. The log has the cause`);
        },
        { visibilitySeconds: worker.timeoutSeconds },
      );
    }
    return [];
  });
  return () => Promise.all(stops.map((stop) => stop()));
}
