import { MAX_DELAY_SECONDS } from '#functions/integrations/queues.ts';
import { MAX_RECEIVES } from '#shared/contracts/messages.ts';
import { messageOf } from '#shared/domain/common/refusal.ts';
import type { Entry, Journal } from './journal.ts';

export interface Delivery {
  id: string;
  body: string;
  /** 1 the first time. */
  receiveCount: number;
}

export interface Consumer {
  handle(message: Delivery): Promise<void>;
  visibilitySeconds: number;
}

/** The wait after a first failure. It doubles with each further one. */
const BACKOFF_MS = 200;
const INTERRUPTED_MS = 2000;
const DISK_RETRY_MS = 2000;

/** Stands as the cause until the handler ends, so it is what a crash leaves behind. */
const INTERRUPTED = 'Assay stopped while it was handling the message';

/** Rejects if `work` takes longer. Nothing can stop it, so it may still run beside its retry, as on SQS. */
async function within(seconds: number, work: Promise<unknown>): Promise<void> {
  let timer: NodeJS.Timeout | undefined;
  const timeout = new Promise((_, reject) => {
    // A handler that hangs must not keep the process alive once the queues have closed.
    timer = setTimeout(() => reject(new Error(`Not handled within ${seconds} s`)), seconds * 1000).unref();
  });
  await Promise.race([work, timeout]).finally(() => clearTimeout(timer));
}

/** One queue's messages, handed to its consumer one at a time and oldest first. */
export class Line {
  private readonly ready = new Set<Entry>();
  private readonly retries = new Set<NodeJS.Timeout>();
  private consumer?: Consumer;
  private inFlight?: Promise<void>;
  private pause?: NodeJS.Timeout;
  private stopped = false;

  constructor(
    private readonly journal: Journal,
    /** Told when a message has been handled or given up on. */
    private readonly onSettled: () => void,
  ) {}

  /** A timer keeps the delay, so that a clock that is set back meanwhile holds nothing up. */
  add(entry: Entry, delayMs = 0): void {
    if (delayMs > 0) this.retry(entry, delayMs);
    else this.ready.add(entry);
    this.next();
  }

  /**
   * Takes up a message from before this start. One that was cut short more than once pauses the queue, or a run of
   * quick restarts would use up its deliveries without ever giving it the time to finish.
   */
  resume(entry: Entry): void {
    const earlier =
      entry.cause === INTERRUPTED && entry.receiveCount < MAX_RECEIVES ? entry.receiveCount - 1 : 0;
    if (earlier > 0 && !this.pause) {
      this.pause = setTimeout(() => {
        this.pause = undefined;
        this.next();
      }, earlier * INTERRUPTED_MS);
    }
    this.add(entry, Math.min(entry.due - Date.now(), MAX_DELAY_SECONDS * 1000));
  }

  consume(consumer: Consumer): void {
    if (this.consumer) throw new Error('A queue has only one consumer');
    this.consumer = consumer;
    this.next();
  }

  /** Resolves when the message in flight, if any, is done. The others stay in the journal. */
  async stop(): Promise<void> {
    this.stopped = true;
    clearTimeout(this.pause);
    for (const timer of this.retries) clearTimeout(timer);
    await this.inFlight;
  }

  private next(): void {
    const [entry] = this.ready;
    if (!entry || !this.consumer || this.inFlight || this.pause || this.stopped) return;
    this.ready.delete(entry);
    this.inFlight = this.deliver(entry, this.consumer)
      .catch((error) => this.afterDiskFault(entry, error))
      .finally(() => {
        this.inFlight = undefined;
        this.next();
      });
  }

  private async deliver(waiting: Entry, { handle, visibilitySeconds }: Consumer): Promise<void> {
    if (waiting.receiveCount >= MAX_RECEIVES) return this.giveUp(waiting);
    // Counted first, or a message that crashes the process would come back for ever.
    const entry = { ...waiting, receiveCount: waiting.receiveCount + 1, cause: INTERRUPTED };
    await this.journal.update(entry);
    try {
      await within(
        visibilitySeconds,
        handle({ id: entry.id, body: entry.body, receiveCount: entry.receiveCount }),
      );
    } catch (error) {
      return this.fail({ ...entry, cause: messageOf(error) });
    }
    await this.journal.remove(entry);
    this.onSettled();
  }

  private async fail(entry: Entry): Promise<void> {
    if (entry.receiveCount >= MAX_RECEIVES) return this.giveUp(entry);
    this.retry(entry, BACKOFF_MS * 2 ** (entry.receiveCount - 1));
  }

  private async giveUp(entry: Entry): Promise<void> {
    await this.journal.bury(entry);
    this.onSettled();
  }

  /** A full disk is not the message's fault: it stays in the journal, and is tried again. */
  private afterDiskFault(entry: Entry, error: unknown): void {
    if (this.stopped) return;
    console.error(`The ${entry.queue} queue can't write to its folder: ${messageOf(error)}`);
    this.retry(entry, DISK_RETRY_MS);
  }

  private retry(entry: Entry, milliseconds: number): void {
    if (this.stopped) return;
    const timer = setTimeout(() => {
      this.retries.delete(timer);
      this.add(entry);
    }, milliseconds);
    this.retries.add(timer);
  }
}
