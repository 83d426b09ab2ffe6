import type { Host } from '#functions/integrations/host.ts';
import { compartments } from '#shared/contracts/resources.ts';
import { inChunks } from './chunks.ts';
import { MAX_WRITES, write } from './commit.ts';
import { entity, type Listing } from './entity.ts';
import { deleteBlobs } from './partitions.ts';
import { hashOf, projectPartition, sortable } from './rows.ts';

/** Proof that a request with an `Idempotency-Key` has been carried out. */
export interface Receipt {
  /** A hash of the caller and the key. */
  id: string;
  /** A hash of the path that was called. */
  route: string;
  /** The project or quote that it changed, with which it is purged. */
  pid?: string;
  /** The sealed answer in base64, or the blob that holds a large one. */
  answer?: { text: string } | { blob: string };
  /** Until this is set, the request may still be running, and may give a better answer. */
  settled: boolean;
  created: number;
  rev: number;
}

export const RECEIPT_MS = 86_400_000;

const { table, prefix } = compartments.receipts;

export const receipts = entity<Receipt, 'id'>({
  table,
  key: ({ id }) => ({ pk: prefix + id, sk: 'receipt' }),
  indexes: ({ id, pid, created }) => ({
    gsi1: pid === undefined ? undefined : { pk: projectPartition(pid), sk: prefix + id },
    gsi2: { pk: 'receipts', sk: `${sortable(created)}#${id}` },
  }),
});

/** Small enough that the row never overflows into its table's folder, which most callers may not touch. */
const MAX_INLINE_BYTES = 20_000;

const folderOf = (id: string) => `receipts/${id}/`;

export async function putAnswer(host: Host, id: string, sealed: Buffer): Promise<Receipt['answer']> {
  const text = sealed.toString('base64');
  if (sealed.length <= MAX_INLINE_BYTES) return { text };
  const blob = folderOf(id) + hashOf(text);
  await host.blobs.put('overflow', blob, sealed);
  return { blob };
}

export const getAnswer = async (host: Host, { answer }: Receipt) =>
  answer && ('text' in answer ? Buffer.from(answer.text, 'base64') : host.blobs.get('overflow', answer.blob));

async function drop(host: Host, listing: Listing<Receipt>, before = Number.POSITIVE_INFINITY) {
  for await (const entries of inChunks(listing({ expected: MAX_WRITES }), MAX_WRITES)) {
    const doomed = entries.map(({ record }) => record).filter(({ created }) => created < before);
    for (const { id, answer } of doomed)
      if (answer && 'blob' in answer) await deleteBlobs(host, 'overflow', folderOf(id));
    await write(host, doomed.map(receipts.remove));
    if (doomed.length < entries.length) return;
  }
}

export const dropExpiredReceipts = (host: Host) =>
  drop(host, receipts.list(host, { pk: 'receipts', index: 'gsi2' }), Date.now() - RECEIPT_MS);

export const dropReceiptsOf = (host: Host, pid: string) =>
  drop(host, receipts.list(host, { pk: projectPartition(pid), prefix, index: 'gsi1' }));
