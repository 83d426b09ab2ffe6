import { createContext, Script } from 'node:vm';
import { isRecord } from '#shared/domain/fields.ts';

/** Far more than any real text takes, even on a busy machine. */
const budgetMs = ({ length }: string) => Math.ceil(1500 + length / 50);

// Only a script can be stopped in mid-loop. It isolates nothing: all that it runs is `read`.
const call = new Script('read()');
const context = createContext();

/**
 * What `read` makes of `text`, or nothing if it runs out of time or stack. Parsers do so on thousands of
 * nested marks, in too many ways to tell beforehand.
 */
export function unlessStuck<T>(text: string, read: () => T): T | undefined {
  context.read = read;
  try {
    return call.runInContext(context, { timeout: budgetMs(text) });
  } catch (error) {
    if (error instanceof RangeError || (isRecord(error) && error.code === 'ERR_SCRIPT_EXECUTION_TIMEOUT'))
      return undefined;
    throw error;
  } finally {
    context.read = undefined;
  }
}
