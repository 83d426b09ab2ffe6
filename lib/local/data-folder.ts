import { existsSync } from 'node:fs';
import { chmod, mkdir, readdir, readFile, rename, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { z } from 'zod';
import { FORMAT_VERSION } from '#functions/store/format.ts';
import { DEFAULT_STAGE } from '#shared/contracts/resources.ts';
import { messageOf } from '#shared/domain/common/refusal.ts';
import { FolderInUse, startDynamo } from './dynamo/index.ts';

const MARKER = 'assay.json';
const Marker = z.object({ format: z.int().min(1) });

/** What file managers and file systems leave in a folder that is otherwise empty. */
const LITTER = /^(\..*|lost\+found|Thumbs\.db|desktop\.ini|assay\.json\.new)$/;

async function formatOf(folder: string): Promise<number> {
  try {
    return Marker.parse(JSON.parse(await readFile(join(folder, MARKER), 'utf8'))).format;
  } catch {
    throw new Error(
      `${join(folder, MARKER)} is damaged. It should hold the data's format, as {"format": ${FORMAT_VERSION}}`,
    );
  }
}

/** Creates the data folder, or makes sure that this version can open it, before anything in it is touched. */
async function prepareDataFolder(folder: string): Promise<void> {
  // Clients' code is in here, so the folder is for its owner alone.
  await mkdir(folder, { recursive: true, mode: 0o700 }).catch((error: unknown) => {
    throw new Error(`Can't use ${folder} as the data folder: ${messageOf(error)}`);
  });
  const entries = (await readdir(folder)).filter((name) => !LITTER.test(name));
  if (entries.length === 0) {
    await writeFile(join(folder, `${MARKER}.new`), `${JSON.stringify({ format: FORMAT_VERSION })}\n`, {
      flush: true,
    });
    return rename(join(folder, `${MARKER}.new`), join(folder, MARKER));
  }
  if (!entries.includes(MARKER)) {
    throw new Error(
      `${folder} has other files in it and is not an Assay data folder. Choose an empty or new one with --data`,
    );
  }
  const format = await formatOf(folder);
  if (format > FORMAT_VERSION) {
    throw new Error(
      `The data folder ${folder} is from a newer version of Assay (format ${format}; this version reads up to ${FORMAT_VERSION}). Upgrade Assay to open it`,
    );
  }
}

export const isDataFolder = (folder: string) => existsSync(join(folder, MARKER));

/** Whoever has the tables open has the whole folder. */
export async function openTables(folder: string) {
  await prepareDataFolder(folder);
  // Someone may have made it beforehand, open to all.
  await chmod(folder, 0o700);
  return startDynamo({ folder: join(folder, 'tables'), stage: DEFAULT_STAGE }).catch((error: unknown) => {
    if (!(error instanceof FolderInUse)) throw error;
    throw new Error(
      `The data folder ${folder} is in use by another Assay. Stop that one, or choose another with --data`,
    );
  });
}
