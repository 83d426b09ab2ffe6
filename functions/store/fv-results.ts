import type { Host } from '#functions/integrations/host.ts';
import { notFound } from '#shared/domain/common/refusal.ts';
import type { FvResult } from '#shared/domain/proofs/fv-result.ts';
import { entity } from './entity.ts';
import { projectPartition } from './partitions.ts';
import { hashOf } from './rows.ts';

export const fvResults = entity<FvResult, 'pid' | 'rid'>({
  table: 'projects-fv-results',
  key: ({ pid, rid }) => ({ pk: projectPartition(pid), sk: `result#${hashOf(rid)}` }),
  maxBytes: 2 * 1024 * 1024,
});

export const fvResultsOf = (host: Host, pid: string) =>
  fvResults.list(host, { pk: projectPartition(pid), prefix: 'result#' });

/** `request` goes into the specification's message for a result that doesn't exist. */
export async function getFvResult(
  host: Host,
  key: Pick<FvResult, 'pid' | 'rid'>,
  request: 'Query' | 'Update' | 'Delete',
) {
  const result = await fvResults.get(host, key);
  if (!result) throw notFound(`Invalid DB ${request} Request`);
  return result;
}
