import { randomBytes } from 'node:crypto';
import { readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { Secrets } from '#functions/integrations/secrets.ts';
import { SEALING_KEY } from '#shared/contracts/resources.ts';
import { ifMissing } from './blobs/disk.ts';

/** A lost key costs only the tokens that people brought in the last day. */
async function sealingKeyAt(path: string): Promise<string> {
  const stored = await readFile(path, 'utf8').catch(ifMissing);
  if (stored) return stored;
  const key = randomBytes(32).toString('hex');
  await writeFile(path, key, { mode: 0o600 });
  return key;
}

export async function openSecrets(dataFolder: string, environment: NodeJS.ProcessEnv): Promise<Secrets> {
  const sealingKey = await sealingKeyAt(join(dataFolder, 'sealing-key'));
  return {
    get: async (_group, name) =>
      name === SEALING_KEY ? sealingKey : environment[`ASSAY_${name}`]?.trim() || undefined,
  };
}
