import { mkdtempSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

const inUse = new Set<string>();

function remove(folder: string): void {
  inUse.delete(folder);
  rmSync(folder, { recursive: true, force: true, maxRetries: 3 });
}

process.on('exit', () => inUse.forEach(remove));

/** Lends a private folder for clients' code. It is removed afterwards, or when this process exits. */
export async function withScratchFolder<T>(use: (folder: string) => Promise<T>): Promise<T> {
  const folder = realpathSync(mkdtempSync(join(process.env.ASSAY_SCRATCH ?? tmpdir(), 'assay-')));
  inUse.add(folder);
  try {
    return await use(folder);
  } finally {
    remove(folder);
  }
}
