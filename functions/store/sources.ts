import type { Host } from '#functions/integrations/host.ts';
import { notFound } from '#shared/domain/refusal.ts';
import type { Snapshot, Upload } from '#shared/domain/snapshot.ts';
import { allOf, entity } from './entity.ts';
import { projectPartition } from './partitions.ts';
import { hashOf } from './rows.ts';

const sourcePartition = (root: string) => `source#${hashOf(root)}`;

/** By the source's root id. */
export const snapshots = entity<Snapshot, 'sid'>({
  table: 'sources',
  key: ({ sid }) => ({ pk: sourcePartition(sid), sk: 'snapshot' }),
});

/** A project has, or once had, a source. It keeps the right to read it, since its findings point there. */
interface Holding {
  root: string;
  pid: string;
}

export const holdings = entity<Holding, keyof Holding>({
  table: 'sources',
  key: ({ root, pid }) => ({ pk: sourcePartition(root), sk: `holder#${pid}` }),
  indexes: ({ root, pid }) => ({ gsi1: { pk: projectPartition(pid), sk: hashOf(root) } }),
});

export const holdersOf = async (host: Host, root: string) =>
  (await allOf(holdings.list(host, { pk: sourcePartition(root), prefix: 'holder#' }))).map(({ pid }) => pid);

export const rootsHeldBy = async (host: Host, pid: string) =>
  (await allOf(holdings.list(host, { pk: projectPartition(pid), index: 'gsi1' }))).map(({ root }) => root);

export const uploads = entity<Upload, 'pid' | 'id'>({
  table: 'sources',
  key: ({ pid, id }) => ({ pk: projectPartition(pid), sk: `upload#${id}` }),
});

/** Where an upload's bytes wait, in the `uploads` bucket. */
export const uploadKey = ({ pid, id }: Pick<Upload, 'pid' | 'id'>) => `${pid}/${id}`;

export async function getUpload(host: Host, id: Pick<Upload, 'pid' | 'id'>): Promise<Upload> {
  const upload = await uploads.get(host, id);
  if (!upload) throw notFound('This project has no such upload');
  return upload;
}
