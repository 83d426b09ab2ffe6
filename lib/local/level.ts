import { mkdir } from 'node:fs/promises';
import { ClassicLevel } from 'classic-level';

/** Another process has the folder open. The lock ends with that process, however it ends. */
export class FolderInUse extends Error {
  override name = 'FolderInUse';

  constructor(folder: string) {
    super(`${folder} is in use by another Assay. Stop that one, or choose another data folder.`);
  }
}

/** A write with these options is on the disk when it resolves. */
export const DURABLY = { sync: true };

const isLock = (cause: unknown) => cause instanceof Error && 'code' in cause && cause.code === 'LEVEL_LOCKED';

/** Opens the LevelDB of JSON values in `folder`, or creates it. */
export async function openLevel<Value>(folder: string): Promise<ClassicLevel<string, Value>> {
  await mkdir(folder, { recursive: true, mode: 0o700 });
  const level = new ClassicLevel<string, Value>(folder, { valueEncoding: 'json' });
  try {
    await level.open();
  } catch (error) {
    // The error itself says only that the database failed to open.
    const cause = error instanceof Error && error.cause ? error.cause : error;
    throw isLock(cause) ? new FolderInUse(folder) : cause;
  }
  return level;
}

/** Gives a function that runs work one piece at a time, in the order of the calls. */
export function takingTurns() {
  let last: Promise<unknown> = Promise.resolve();
  return <T>(work: () => Promise<T>): Promise<T> => {
    const result = last.then(work);
    last = result.catch(() => undefined);
    return result;
  };
}
