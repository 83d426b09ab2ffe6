import type { Host } from '#functions/integrations/host.ts';
import type { Bucket, Table } from '#shared/contracts/resources.ts';
import { inChunks } from './chunks.ts';
import { MAX_WRITES, write } from './commit.ts';
import { queryRows } from './reads.ts';
import { overflowPrefix } from './rows.ts';

export { projectPartition } from './rows.ts';

export const deleteBlobs = async (host: Host, bucket: Bucket, prefix: string) =>
  host.blobs.delete(bucket, await host.blobs.list(bucket, prefix));

/** Removes a partition's rows, bar the one with the sort key `spare`. */
export async function deleteRows(host: Host, table: Table, pk: string, spare?: string): Promise<void> {
  for await (const rows of inChunks(queryRows(host, table, { pk }), MAX_WRITES)) {
    const doomed = rows.filter(({ position }) => position !== spare);
    await write(
      host,
      doomed.map(({ position }) => ({ table, delete: { pk, sk: position } })),
    );
  }
}

/** Removes a partition's rows, and the blobs of those that overflowed. */
export async function deletePartition(host: Host, table: Table, pk: string): Promise<void> {
  await deleteRows(host, table, pk);
  await deleteBlobs(host, 'overflow', overflowPrefix(table, pk));
}
