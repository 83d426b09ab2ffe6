import { createContext, Script } from 'node:vm';
import { isRecord } from '#shared/domain/common/fields.ts';

/** Processor time: many times what a real text of that length takes. */
const budgetMs = ({ length }: string) => 750 + length / 40;

/** Shorter texts can't nest deeply enough, and are spared the thread that a timeout starts. */
const SAFE_LENGTH = 1000;

// Only a script can be stopped in mid-loop. It isolates nothing: all that it runs is `read`.
const call = new Script('read()');
const context = createContext();

/** What `work` gives, or nothing if it runs out of processor time or stack. */
export function withinTime<T>(milliseconds: number, work: () => T, patience = 1.25): T | undefined {
  const started = process.cpuUsage();
  context.read = work;
  try {
    return call.runInContext(context, { timeout: Math.ceil(milliseconds * patience) });
  } catch (error) {
    if (error instanceof RangeError) return undefined;
    if (!isRecord(error) || error.code !== 'ERR_SCRIPT_EXECUTION_TIMEOUT') throw error;
    // The timeout goes by the clock, and a busy machine must not cost a sound text its formatting.
    const hadItsTurn = process.cpuUsage(started).user / 1000 >= milliseconds;
    return hadItsTurn ? undefined : withinTime(milliseconds, work, patience * 2);
  } finally {
    context.read = undefined;
  }
}

/**
 * What `read` makes of `text`, or nothing if it runs out of time or stack. Parsers do so on thousands of
 * nested marks, in too many ways to tell beforehand.
 */
export const unlessStuck = <T>(text: string, read: () => T): T | undefined =>
  text.length <= SAFE_LENGTH ? read() : withinTime(budgetMs(text), read);
