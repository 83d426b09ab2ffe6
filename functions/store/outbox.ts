import type { Host } from '#functions/integrations/host.ts';
import type { Message, Queue } from '#shared/contracts/messages.ts';
import { OUTBOX } from '#shared/contracts/resources.ts';
import { type Write, write } from './commit.ts';
import { entity } from './entity.ts';
import { timeOrderedId } from './ids.ts';

interface Owed {
  id: string;
  queue: Queue;
  message: Message<Queue>;
  delaySeconds?: number;
  created: number;
}

const outbox = entity<Owed, 'id'>({ table: OUTBOX, key: ({ id }) => ({ pk: 'outbox', sk: id }) });

export async function deliver(host: Host, owed: Owed): Promise<void> {
  await host.queues.send(owed.queue, owed.message, owed.delaySeconds);
  await write(host, [outbox.remove(owed)]);
}

/** A message that is sent if and only if its transaction commits: at once, or else by the sweep. */
export function enqueue<Q extends Queue>(queue: Q, message: Message<Q>, delaySeconds?: number): Write {
  const owed = { id: timeOrderedId(), queue, message, delaySeconds, created: Date.now() };
  return { ...outbox.put(owed), afterCommit: (host) => deliver(host, owed) };
}

/** Oldest first. */
export const undelivered = (host: Host) => outbox.list(host, { pk: 'outbox' });
