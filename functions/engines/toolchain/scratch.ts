import { spawnSync } from 'node:child_process';
import { chmodSync, mkdtempSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

const inUse = new Set<string>();

/** A client's build can leave folders that are read-only, or private to the user whom it ran as. */
function unlock(folder: string): void {
  spawnSync('chmod', ['-R', 'u+rwX', folder]);
  const builder = process.env.ASSAY_BUILD_USER;
  if (!builder) return;
  chmodSync(folder, 0o755);
  spawnSync('sudo', ['-n', '-u', builder, '--', 'chmod', '-R', 'a+rwX', folder]);
}

export function removeScratch(folder: string): void {
  inUse.delete(folder);
  const options = { recursive: true, force: true, maxRetries: 3 };
  try {
    rmSync(folder, options);
  } catch {
    unlock(folder);
    rmSync(folder, options);
  }
}

process.on('exit', () => inUse.forEach(removeScratch));

/** Lends a private folder for clients' code. It is removed afterwards, or when this process exits. */
export async function withScratchFolder<T>(use: (folder: string) => Promise<T>): Promise<T> {
  const folder = realpathSync(mkdtempSync(join(process.env.ASSAY_SCRATCH ?? tmpdir(), 'assay-')));
  inUse.add(folder);
  try {
    return await use(folder);
  } finally {
    removeScratch(folder);
  }
}
