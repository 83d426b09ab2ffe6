import type { Host } from '#functions/integrations/host.ts';
import { OUTBOX } from '#shared/contracts/resources.ts';
import type { Delivery } from '#shared/domain/notifications/delivery.ts';
import type { Write } from './commit.ts';
import { entity } from './entity.ts';
import { timeOrderedId } from './ids.ts';
import { deleteBlobs } from './partitions.ts';
import { overflowPrefix, sortable } from './rows.ts';

export interface StoredDelivery<Payload = unknown> extends Delivery {
  payload: Payload;
  rev: number;
}

export type Lane = Pick<Delivery, 'kind' | 'lane'>;

const partitionOf = ({ kind, lane }: Lane) => `${kind}#${lane}`;

const folderOf = (delivery: Lane & { id: string }) => `${partitionOf(delivery)}#${delivery.id}`;

export const deliveries = entity<StoredDelivery, 'kind' | 'lane' | 'id'>({
  table: OUTBOX,
  key: (delivery) => ({ pk: partitionOf(delivery), sk: delivery.id }),
  folder: folderOf,
  indexes: ({ id, due, cause }) => ({
    gsi1: due === null ? undefined : { pk: 'due', sk: `${sortable(due)}#${id}` },
    gsi2: cause === undefined ? undefined : { pk: 'failed', sk: id },
  }),
});

/** Calls a lane's courier. The queue is FIFO by lane, so no two couriers work on one lane at once. */
export const wake = (host: Host, { kind, lane }: Lane) => host.queues.send(kind, { lane });

/** Stores a delivery, and calls its courier once that has committed. The sweep does so if the call is lost. */
export const dispatch = (delivery: StoredDelivery): Write => ({
  ...deliveries.save(delivery),
  afterCommit: (host) => wake(host, delivery),
});

/** Removes a delivery, and then the blobs that a large one has left with each attempt. They hold clients' data. */
export const drop = (delivery: StoredDelivery) =>
  ({
    ...deliveries.remove(delivery),
    afterCommit: (host) => deleteBlobs(host, 'overflow', overflowPrefix(OUTBOX, folderOf(delivery))),
  }) satisfies Write;

/** Gives a delivery up, and calls the courier for those that may have been waiting behind it. */
export function discard(delivery: StoredDelivery): Write {
  const removal = drop(delivery);
  return { ...removal, afterCommit: (host) => removal.afterCommit(host).finally(() => wake(host, delivery)) };
}

export type Parcel<Payload> = Pick<StoredDelivery<Payload>, 'summary' | 'recipient' | 'payload'>;

/** A message that leaves Assay if and only if its transaction commits. Without a `lane`, it has its own. */
export function owe(parcel: Parcel<unknown> & Pick<Delivery, 'kind' | 'about'> & { lane?: string }): Write {
  const created = Date.now();
  const id = timeOrderedId(created);
  const delivery = { ...parcel, lane: parcel.lane ?? id, id, created, attempts: 0, due: created, rev: 1 };
  return { ...dispatch(delivery), outgoing: true };
}

/** Oldest first. */
export const deliveriesIn = (host: Host, lane: Lane) => deliveries.list(host, { pk: partitionOf(lane) });

/** Soonest first. */
export const deliveriesByDue = (host: Host) => deliveries.list(host, { pk: 'due', index: 'gsi1' });

/** Those with a failed attempt behind them, newest first. */
export const failedDeliveries = (host: Host) =>
  deliveries.list(host, { pk: 'failed', index: 'gsi2', descending: true });
