import type { Host } from '#functions/integrations/host.ts';
import { notFound } from '#shared/domain/common/refusal.ts';
import { isCodeHost, type Repository, repositoryId } from '#shared/domain/sources/repository.ts';
import type { FailedFetch, Snapshot, Upload } from '#shared/domain/sources/snapshot.ts';
import { isSameSnapshot, knownSource, parseSid, type SourceRef } from '#shared/domain/sources/source.ts';
import { allOf, entity } from './entity.ts';
import { projectPartition } from './partitions.ts';
import { hashOf } from './rows.ts';

const sourcePartition = (root: string) => `source#${hashOf(root)}`;

export interface StoredSnapshot extends Snapshot {
  /** The root ids of the private repositories in it: its own, and its submodules'. */
  restricted?: string[];
  /** Names the one queue message that may fetch it. */
  ticket?: string;
  attempts?: number;
  /** What a contract passed its calls on to, if all its code could be fetched and no further proxy stood there. */
  behind?: string[];
}

const WITHOUT_BUILD =
  'This contract was fetched before Assay kept its compiler version and its facets. Add its address again, so that checks read it as it was deployed.';

/** By the source's root id. */
export const snapshots = entity<StoredSnapshot, 'sid'>({
  table: 'sources',
  key: ({ sid }) => ({ pk: sourcePartition(sid), sk: 'snapshot' }),
  complete: (stored) =>
    stored.provider && !stored.contracts
      ? { ...stored, warnings: [...new Set([...(stored.warnings ?? []), WITHOUT_BUILD])] }
      : stored,
});

/** A project has, or once had, a source. It keeps the right to read it, since its findings point there. */
export interface Holding {
  root: string;
  pid: string;
  /** Who attached it. A fetch has their rights. */
  by: string;
  /** The project has yet to get its total and its automatic checks from the fetch. */
  awaited?: boolean;
}

const commitsPartition = ({ platform, owner, repo }: Repository) =>
  `commits#${hashOf(repositoryId({ platform, owner, repo }))}`;

export const holdings = entity<Holding, 'root' | 'pid'>({
  table: 'sources',
  key: ({ root, pid }) => ({ pk: sourcePartition(root), sk: `holder#${pid}` }),
  indexes: ({ root, pid }) => {
    const source = parseSid(root);
    return {
      gsi1: { pk: projectPartition(pid), sk: hashOf(root) },
      gsi2: source && { pk: commitsPartition(source), sk: `${hashOf(root)}#${pid}` },
    };
  },
});

export const holdingsOf = (host: Host, root: string) =>
  allOf(holdings.list(host, { pk: sourcePartition(root), prefix: 'holder#' }));

export const holdersOf = async (host: Host, root: string) =>
  (await holdingsOf(host, root)).map(({ pid }) => pid);

/** The holdings of every commit of a repository. */
export const holdingsAcross = (host: Host, repository: Repository) =>
  allOf(holdings.list(host, { pk: commitsPartition(repository), index: 'gsi2' }));

/** The names under which this very snapshot is held. They differ only in letter case. */
export async function sourcesLike(host: Host, source: SourceRef): Promise<SourceRef[]> {
  if (!isCodeHost(source.platform)) return [];
  const roots = new Set((await holdingsAcross(host, source)).map(({ root }) => root));
  return [...roots].map(knownSource).filter((held) => isSameSnapshot(held, source));
}

export const rootsHeldBy = async (host: Host, pid: string) =>
  (await allOf(holdings.list(host, { pk: projectPartition(pid), index: 'gsi1' }))).map(({ root }) => root);

export const uploads = entity<Upload, 'pid' | 'id'>({
  table: 'sources',
  key: ({ pid, id }) => ({ pk: projectPartition(pid), sk: `upload#${id}` }),
});

export const uploadsOf = (host: Host, pid: string) =>
  allOf(uploads.list(host, { pk: projectPartition(pid), prefix: 'upload#' }));

/** Where an upload's bytes wait, in the `uploads` bucket. */
export const uploadKey = ({ pid, id }: Pick<Upload, 'pid' | 'id'>) => `${pid}/${id}`;

export async function getUpload(host: Host, id: Pick<Upload, 'pid' | 'id'>): Promise<Upload> {
  const upload = await uploads.get(host, id);
  if (!upload) throw notFound('This project has no such upload');
  return upload;
}

export const failedFetches = entity<FailedFetch, 'sid'>({
  table: 'sources-dlq',
  key: ({ sid }) => ({ pk: 'failed', sk: hashOf(sid) }),
});

export const allFailedFetches = (host: Host) => failedFetches.list(host, { pk: 'failed' });
