import { randomUUID } from 'node:crypto';
import { mkdir, open, rename, rm, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';

export type Content = Uint8Array | AsyncIterable<Uint8Array>;

/** For `catch`: gives undefined for a file that isn't there, and throws anything else. */
export function ifMissing(error: unknown): undefined {
  if (error instanceof Error && 'code' in error && error.code === 'ENOENT') return undefined;
  throw error;
}

/** A new, renamed or removed file survives a power cut only once its folder is synced. */
async function syncFolder(path: string): Promise<void> {
  // Windows can't sync a folder.
  if (process.platform === 'win32') return;
  const folder = await open(path);
  await folder.sync().finally(() => folder.close());
}

async function makeFolder(path: string): Promise<void> {
  const topmost = await mkdir(path, { recursive: true, mode: 0o700 });
  if (!topmost) return;
  for (let made = path; made.length >= topmost.length; made = dirname(made)) await syncFolder(dirname(made));
}

/** Files under the absolute path `root` that appear whole and durable, and that only their owner can read. */
export async function openDisk(root: string) {
  const unfinished = join(root, 'unfinished');
  await rm(unfinished, { recursive: true, force: true });
  await makeFolder(unfinished);

  return {
    /** If the content throws midway, what was at `path` stays. */
    async write(path: string, ...parts: Content[]): Promise<void> {
      const temporary = join(unfinished, randomUUID());
      try {
        const file = await open(temporary, 'wx', 0o600);
        try {
          for (const part of parts) await writeFile(file, part);
          await file.sync();
        } finally {
          await file.close();
        }
        await makeFolder(dirname(path));
        await rename(temporary, path);
      } catch (error) {
        await rm(temporary, { force: true });
        throw error;
      }
      await syncFolder(dirname(path));
    },

    async remove(paths: string[]): Promise<void> {
      await Promise.all(paths.map((path) => rm(path, { force: true })));
      for (const folder of new Set(paths.map(dirname))) await syncFolder(folder).catch(ifMissing);
    },
  };
}

export type Disk = Awaited<ReturnType<typeof openDisk>>;
