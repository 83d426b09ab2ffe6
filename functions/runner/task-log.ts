import { LOG_LIMITS } from '#shared/contracts/runner.ts';
import { messageOf } from '#shared/domain/common/refusal.ts';

const FLUSH_MS = 1000;
/** Keeps a call of the longest lines, in any script, below the limit on a request's size. */
const LINES_PER_CALL = LOG_LIMITS.linesPerCall / 4;
const MAX_LINES = 50_000;
const CUT_SHORT = 'The log is too long, and stops here. The check carries on.';

/** Sends a task's log about once a second, in order. A log that can't be sent never fails its task. */
export function taskLog(send: (batch: { sequence: number; lines: string[] }) => Promise<unknown>) {
  const waiting: string[] = [];
  let written = 0;
  let sequence = 0;
  let sending = Promise.resolve();

  async function sendWaiting(): Promise<void> {
    while (waiting.length > 0 && sequence < LOG_LIMITS.callsPerTask) {
      const lines = waiting.splice(0, LINES_PER_CALL);
      if (sequence === LOG_LIMITS.callsPerTask - 1) lines.push(CUT_SHORT);
      try {
        await send({ sequence: sequence++, lines });
      } catch (error) {
        console.error(`Part of a log was lost: ${messageOf(error)}`);
        waiting.length = 0;
      }
    }
  }

  function flush(): Promise<void> {
    sending = sending.then(sendWaiting);
    return sending;
  }
  const timer = setInterval(flush, FLUSH_MS);

  return {
    write(text: string): void {
      for (const line of text.split('\n')) {
        if (++written > MAX_LINES) return;
        waiting.push(written === MAX_LINES ? CUT_SHORT : line.slice(0, LOG_LIMITS.lineLength));
      }
    },
    /** Resolves once every line has been sent. */
    close(): Promise<void> {
      clearInterval(timer);
      return flush();
    },
  };
}
