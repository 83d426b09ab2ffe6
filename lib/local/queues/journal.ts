import { randomUUID } from 'node:crypto';
import { durableWriter, openLevel, takingTurns } from '#lib/local/level.ts';
import type { Queue } from '#shared/contracts/messages.ts';

export interface Entry {
  queue: Queue;
  /** Rises with each message sent. */
  position: number;
  id: string;
  body: string;
  /** When it may first be delivered, or 0 for at once, whatever the clock says after a restart. */
  due: number;
  receiveCount: number;
  /** Why the latest delivery failed. Empty before the first. */
  cause: string;
}

const WAITING = 'waiting/';
const DEAD = 'dead/';

const sortable = (position: number) => String(position).padStart(16, '0');
const waitingKey = ({ position }: Entry) => WAITING + sortable(position);
const deadKey = ({ position }: Entry) => DEAD + sortable(position);

/** Every queue's messages on disk. A change is durable when it resolves, and changes resolve in order. */
export async function openJournal(folder: string) {
  const level = await openLevel<Entry>(folder);
  const inTurn = takingTurns();
  const under = (prefix: string) => level.values({ gt: prefix, lt: `${prefix}~` }).all();
  const writeBatch = durableWriter(level);
  const write = (...batch: Parameters<typeof writeBatch>[0]) => inTurn(() => writeBatch(batch));
  const update = (entry: Entry) => write({ type: 'put', key: waitingKey(entry), value: entry });

  const backlog = await under(WAITING);
  const lastDead = (await under(DEAD)).at(-1);
  let position = Math.max(backlog.at(-1)?.position ?? 0, lastDead?.position ?? 0);

  return {
    /** What was waiting or in flight when the folder was last open, oldest first. */
    backlog,
    async append(queue: Queue, body: string, due: number): Promise<Entry> {
      const entry = { queue, position: ++position, id: randomUUID(), body, due, receiveCount: 0, cause: '' };
      await update(entry);
      return entry;
    },
    update,
    remove: (entry: Entry) => write({ type: 'del', key: waitingKey(entry) }),
    bury: (entry: Entry) =>
      write({ type: 'del', key: waitingKey(entry) }, { type: 'put', key: deadKey(entry), value: entry }),
    dead: () => under(DEAD),
    close: () => inTurn(() => level.close()),
  };
}

export type Journal = Awaited<ReturnType<typeof openJournal>>;
