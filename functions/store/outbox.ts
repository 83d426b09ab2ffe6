import type { Host } from '#functions/integrations/host.ts';
import type { Message, Queue } from '#shared/contracts/messages.ts';
import { OUTBOX } from '#shared/contracts/resources.ts';
import { Refusal } from '#shared/domain/common/refusal.ts';
import { type Write, write } from './commit.ts';
import { allOf, entity } from './entity.ts';
import { timeOrderedId } from './ids.ts';

interface Owed {
  id: string;
  queue: Queue;
  message: Message<Queue>;
  delaySeconds?: number;
  created: number;
  /** Format 1 had none. */
  rev?: number;
}

const outbox = entity<Owed, 'id'>({ table: OUTBOX, key: ({ id }) => ({ pk: 'outbox', sk: id }) });

/** A message stays in the tables until its work is done, so that a backup holds what is in the queues. */
const sent = entity<Owed, 'id'>({ table: OUTBOX, key: ({ id }) => ({ pk: 'outbox#sent', sk: id }) });

class Done extends Refusal {}

export async function deliver(host: Host, owed: Owed): Promise<void> {
  await host.queues.send(owed.queue, { ...owed.message, owed: owed.id }, owed.delaySeconds);
  const orElse = () => new Done(409, 'Its worker was quicker');
  await write(host, [{ ...outbox.remove(owed), expect: owed.rev, orElse }, sent.put(owed)]).catch(
    (error: unknown) => {
      if (!(error instanceof Done)) throw error;
    },
  );
}

/** Says that a message's work is done, or never will be. */
export const strikeOff = (host: Host, id: string) =>
  write(host, [outbox.remove({ id }), sent.remove({ id })]);

const unfinished = (host: Host) => sent.list(host, { pk: 'outbox#sent' });

/** After a restore the queues are empty, so the sweep must send these again. */
export async function oweAgain(host: Host): Promise<void> {
  for (const owed of await allOf(unfinished(host))) await write(host, [sent.remove(owed), outbox.put(owed)]);
}

/** As long as SQS keeps a message. */
const KEPT_MS = 14 * 86_400_000;

export async function forgetLostMessages(host: Host): Promise<void> {
  for await (const { record } of unfinished(host)({ expected: 1 })) {
    if (record.created + KEPT_MS > Date.now()) return;
    await strikeOff(host, record.id);
  }
}

/** A message that is sent if and only if its transaction commits: at once, or else by the sweep. */
export function enqueue<Q extends Queue>(queue: Q, message: Message<Q>, delaySeconds?: number): Write {
  const owed = { id: timeOrderedId(), queue, message, delaySeconds, created: Date.now(), rev: 1 };
  return { ...outbox.put(owed), afterCommit: (host) => deliver(host, owed) };
}

/** Oldest first. */
export const undelivered = (host: Host) => outbox.list(host, { pk: 'outbox' });
