import { chmod, mkdtemp, readdir } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { removeScratch } from '#functions/engines/toolchain/scratch.ts';
import { logger } from '#functions/integrations/logger.ts';
import { hashOf } from '#functions/store/rows.ts';

/**
 * One folder for all the clients' code that a server unpacks and compiles. It is named after the data folder, so the
 * next start finds what a kill left. It is not inside that folder, because compilers look for projects above their own.
 */
export async function openScratch(dataFolder: string) {
  const prefix = `assay-${hashOf(dataFolder).slice(0, 16)}-`;
  const earlier = (await readdir(tmpdir())).filter((name) => name.startsWith(prefix));
  const folder = await mkdtemp(join(tmpdir(), prefix));
  // A build may run as another user, who must get through to the one folder that is opened to them.
  await chmod(folder, 0o711);
  process.on('exit', () => removeScratch(folder));
  return {
    folder,
    /** Call it once the data folder is locked. Until then, those may be a running server's. */
    clearEarlier() {
      for (const name of earlier) {
        try {
          removeScratch(join(tmpdir(), name));
        } catch (error) {
          logger.warn('A temporary folder could not be removed', { name, error });
        }
      }
    },
  };
}
