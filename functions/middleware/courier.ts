import { setTimeout as sleep } from 'node:timers/promises';
import type { Host } from '#functions/integrations/host.ts';
import { logger } from '#functions/integrations/logger.ts';
import { Contention, commit, write } from '#functions/store/commit.ts';
import {
  deliveries,
  deliveriesIn,
  drop,
  type Lane,
  type Parcel,
  type StoredDelivery,
  wake,
} from '#functions/store/deliveries.ts';
import { truncate } from '#shared/domain/common/format.ts';
import { messageOf, RateLimited, Refusal } from '#shared/domain/common/refusal.ts';
import {
  ALARM_ATTEMPTS,
  backOffMs,
  type DeliveryKind,
  MAX_ATTEMPTS,
  STUCK_DELIVERY,
} from '#shared/domain/notifications/delivery.ts';
import { consume } from './worker.ts';

interface Courier<Payload> {
  /** Whether a delivery that waits for a retry holds back the later ones in its lane. */
  inOrder: boolean;
  /**
   * Hands the message over. A `Refusal` is final, `RateLimited` names its own wait, and any other error is
   * retried with back-off. It may instead return up to 99 parts, which take the delivery's place in its
   * lane, and then succeed or fail one by one.
   */
  send(host: Host, delivery: StoredDelivery<Payload>): Promise<Parcel<Payload>[] | undefined>;
}

/** After this long a courier lets other lanes have their turn. */
const TURN_MS = 15_000;

/** A pause up to this long is sat out. After a longer one, the sweep calls the courier again. */
const SHORT_PAUSE_SECONDS = 3;

async function patiently<T>(send: () => Promise<T>, pauses = 3): Promise<T> {
  try {
    return await send();
  } catch (error) {
    if (!(error instanceof RateLimited) || error.seconds > SHORT_PAUSE_SECONDS || pauses === 0) throw error;
    await sleep(error.seconds * 1000);
    return patiently(send, pauses - 1);
  }
}

function afterFailure(delivery: StoredDelivery, error: unknown): StoredDelivery {
  const attempts = delivery.attempts + 1;
  const isFinal = (error instanceof Refusal && !(error instanceof Contention)) || attempts >= MAX_ATTEMPTS;
  const wait = error instanceof RateLimited ? error.seconds * 1000 : backOffMs(attempts);
  return {
    ...delivery,
    attempts,
    cause: truncate(messageOf(error), 500),
    due: isFinal ? null : Date.now() + wait,
    rev: delivery.rev + 1,
  };
}

/** A part's id sorts right behind its whole's, and so before whatever came later. */
const partsOf = (whole: StoredDelivery, parts: Parcel<unknown>[]) =>
  parts.map((part, index) => {
    const id = `${whole.id}.${String(index).padStart(2, '0')}`;
    return deliveries.put({ ...whole, ...part, id, attempts: 0, cause: undefined, rev: 1 });
  });

/** The Lambda handler that delivers one kind of message, at least once. */
export function courier<Payload>(
  worker: { id: string; trigger: { queue: DeliveryKind } },
  { inOrder, send }: Courier<Payload>,
) {
  async function attempt(host: Host, delivery: StoredDelivery): Promise<void> {
    let parts: Parcel<Payload>[] | undefined;
    try {
      parts = await patiently(() => send(host, delivery as StoredDelivery<Payload>));
    } catch (error) {
      const failed = afterFailure(delivery, error);
      const fields = { worker: worker.id, id: failed.id, cause: failed.cause };
      if (failed.due === null || failed.attempts >= ALARM_ATTEMPTS) logger.error(STUCK_DELIVERY, fields);
      else logger.warn('Delivery failed', fields);
      return commit(host, [deliveries.save(failed)]);
    }
    await write(host, [drop(delivery), ...partsOf(delivery, parts ?? [])]);
  }

  async function nextIn(host: Host, lane: Lane): Promise<StoredDelivery | undefined> {
    for await (const { record } of deliveriesIn(host, lane)({ expected: 1 })) {
      if (record.due === null) continue;
      // A fresh one is due whatever the clock of the machine that wrote it said.
      if (record.attempts === 0 || record.due <= Date.now()) return record;
      if (inOrder) break;
    }
    return undefined;
  }

  return consume(worker, {
    async work(host, message) {
      const lane = { kind: worker.trigger.queue, lane: message.lane };
      const end = Date.now() + TURN_MS;
      for (let next = await nextIn(host, lane); next; next = await nextIn(host, lane)) {
        if (Date.now() > end) return wake(host, lane);
        await attempt(host, next);
      }
    },
  });
}
