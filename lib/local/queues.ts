import type { Queues } from '#functions/integrations/queues.ts';
import type { Queue } from '#shared/contracts/messages.ts';
import { openJournal } from './queues/journal.ts';
import { type Consumer, type Delivery, Line } from './queues/line.ts';

export interface DeadLetter extends Delivery {
  /** Why the last delivery failed. */
  cause: string;
}

export interface LocalQueues extends Queues {
  /** A message is done when `handle` resolves. If it throws or outlasts the visibility, it comes again. */
  consume(queue: Queue, handle: Consumer['handle'], options: { visibilitySeconds: number }): void;
  /** Oldest first. */
  deadLetters(queue: Queue): Promise<DeadLetter[]>;
  /** Resolves when no message is waiting, in flight or due for a retry, or when the queues close. */
  idle(): Promise<void>;
  /** Stops taking messages, and waits briefly for those in flight. The rest come at the next start. */
  close(): Promise<void>;
}

const CLOSE_MS = 3000;

/** Opens the durable queues in a folder of their own. Throws `FolderInUse` when another process has it. */
export async function openQueues(folder: string): Promise<LocalQueues> {
  const journal = await openJournal(folder);
  const lines = new Map<Queue, Line>();
  const idlers: (() => void)[] = [];
  let unsettled = journal.backlog.length;
  let closed = false;

  function wakeIdlers() {
    if (unsettled === 0 || closed) for (const wake of idlers.splice(0)) wake();
  }

  function settle() {
    unsettled -= 1;
    wakeIdlers();
  }

  function lineOf(queue: Queue): Line {
    const line = lines.get(queue) ?? new Line(journal, settle);
    lines.set(queue, line);
    return line;
  }

  for (const entry of journal.backlog) lineOf(entry.queue).resume(entry);

  return {
    async send(queue, message, delaySeconds = 0) {
      unsettled += 1;
      try {
        const delayMs = delaySeconds * 1000;
        const due = delayMs > 0 ? Date.now() + delayMs : 0;
        lineOf(queue).add(await journal.append(queue, JSON.stringify(message), due), delayMs);
      } catch (error) {
        settle();
        throw error;
      }
    },
    consume: (queue, handle, { visibilitySeconds }) => lineOf(queue).consume({ handle, visibilitySeconds }),
    async deadLetters(queue) {
      return (await journal.dead())
        .filter((entry) => entry.queue === queue)
        .map(({ id, body, receiveCount, cause }) => ({ id, body, receiveCount, cause }));
    },
    idle: () =>
      new Promise((resolve) => {
        idlers.push(resolve);
        wakeIdlers();
      }),
    async close() {
      if (closed) return;
      await new Promise((resolve) => {
        const timer = setTimeout(resolve, CLOSE_MS);
        Promise.all(Array.from(lines.values(), (line) => line.stop())).then(() =>
          resolve(clearTimeout(timer)),
        );
      });
      await journal.close();
      closed = true;
      wakeIdlers();
    },
  };
}
