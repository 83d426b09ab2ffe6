import { existsSync } from 'node:fs';
import { chmod, mkdir, mkdtemp, readdir, rename, rm, stat } from 'node:fs/promises';
import { homedir, tmpdir } from 'node:os';
import { dirname, join, resolve } from 'node:path';

const ABANDONED_AFTER_MS = 24 * 60 * 60 * 1000;

/** Where compilers, dependencies and Python tools are kept between runs. */
export function cacheFolder(): string {
  const { ASSAY_CACHE, XDG_CACHE_HOME, LOCALAPPDATA } = process.env;
  if (ASSAY_CACHE) return resolve(ASSAY_CACHE);
  // A Lambda can write nowhere else.
  if (process.env.AWS_LAMBDA_FUNCTION_NAME) return join(tmpdir(), 'assay');
  const usual = join(homedir(), process.platform === 'darwin' ? 'Library/Caches' : '.cache');
  return join(XDG_CACHE_HOME || LOCALAPPDATA || usual, 'assay');
}

async function sweep(drafts: string): Promise<void> {
  for (const name of await readdir(drafts)) {
    const draft = join(drafts, name);
    const changed = (await stat(draft).catch(() => undefined))?.mtimeMs ?? Date.now();
    if (Date.now() - changed > ABANDONED_AFTER_MS) await rm(draft, { recursive: true, force: true });
  }
}

/**
 * The cache's folder of this name, filled first if it is missing. It is filled elsewhere and then renamed,
 * so it is whole or absent however processes race or die, and no lock can go stale.
 */
export async function cached(name: string, fill: (folder: string) => Promise<void>): Promise<string> {
  const folder = join(cacheFolder(), name);
  if (existsSync(folder)) return folder;
  const drafts = join(cacheFolder(), 'drafts');
  await mkdir(drafts, { recursive: true });
  await sweep(drafts);
  const draft = await mkdtemp(join(drafts, 'draft-'));
  try {
    await fill(draft);
    // The sandbox may run these tools as another user.
    await chmod(draft, 0o755);
    await mkdir(dirname(folder), { recursive: true });
    await rename(draft, folder).catch((error: unknown) => {
      if (!existsSync(folder)) throw error;
    });
    return folder;
  } finally {
    await rm(draft, { recursive: true, force: true });
  }
}
