import { statfsSync } from 'node:fs';
import { mkdir } from 'node:fs/promises';
import { type BatchOperation, ClassicLevel } from 'classic-level';

/** Another process has the folder open. The lock ends with that process, however it ends. */
export class FolderInUse extends Error {
  override name = 'FolderInUse';

  constructor(folder: string) {
    super(`${folder} is in use by another Assay. Stop that one, or choose another data folder.`);
  }
}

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

/** Left free, so that LevelDB can still compact, and reopen. */
const RESERVE_BYTES = 16 * 1024 * 1024;

/** Gives a function that writes a batch whole, and has it on the disk when it resolves. Its calls must take turns. */
export function durableWriter<Value>(level: ClassicLevel<string, Value>, reserve = RESERVE_BYTES) {
  let mayBeTorn = false;
  return async (batch: BatchOperation<typeof level, string, Value>[]): Promise<void> => {
    const { bavail, bsize } = statfsSync(level.location);
    if (bavail * bsize < reserve) throw Object.assign(new Error('The disk is full'), { code: 'ENOSPC' });
    // A failed write may leave half a record in the log. LevelDB would append after it, and lose those later
    // writes at the next start. Reopening begins a new log.
    if (mayBeTorn) await level.close().then(() => level.open());
    mayBeTorn = true;
    await level.batch<string, Value>(batch, { sync: true });
    mayBeTorn = false;
  };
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
