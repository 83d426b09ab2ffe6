import { join } from 'node:path';
import type { Host } from '#functions/integrations/host.ts';
import { write } from '#functions/store/commit.ts';
import { enqueue } from '#functions/store/outbox.ts';
import { openBlobs } from '#lib/local/blobs.ts';
import { isDataFolder, openTables } from '#lib/local/data-folder.ts';
import { openJournal } from '#lib/local/queues/journal.ts';
import { DEFAULT_STAGE } from '#shared/contracts/resources.ts';
import type { Installation } from './installation.ts';

/** Format 1 kept no row of a message once it was sent. Those go back to the outbox, which travels with the tables. */
async function recallMessages(host: Host, folder: string): Promise<void> {
  const journal = await openJournal(folder);
  try {
    for (const entry of journal.backlog.filter(({ body }) => !JSON.parse(body).owed)) {
      await write(host, [{ ...enqueue(entry.queue, JSON.parse(entry.body)), afterCommit: undefined }]);
      await journal.remove(entry);
    }
  } finally {
    await journal.close();
  }
}

/** A data folder, which no Assay may have open. */
export async function openFolder(folder: string, { create }: { create: boolean }): Promise<Installation> {
  if (!create && !isDataFolder(folder))
    throw new Error(`${folder} is not an Assay data folder. Name one with --data`);
  const { client, rows, close } = await openTables(folder);
  const blobs = await openBlobs({ folder: join(folder, 'blobs'), origin: () => '' });
  // Nothing here sends, launches or calls out.
  const storage: Pick<Host, 'stage' | 'db' | 'blobs'> = { stage: DEFAULT_STAGE, db: client, blobs };
  const host = storage as Host;
  await recallMessages(host, join(folder, 'queues'));
  return { name: `The data folder ${folder}`, host, rows, close };
}
