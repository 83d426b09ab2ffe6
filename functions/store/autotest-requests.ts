import type { Host } from '#functions/integrations/host.ts';
import { notFound } from '#shared/domain/common/refusal.ts';
import type { StoredRequest } from '#shared/domain/proofs/autotest.ts';
import { entity } from './entity.ts';
import { projectPartition } from './partitions.ts';

export const autotestRequests = entity<StoredRequest, 'pid' | 'rid'>({
  table: 'projects-fv-results',
  key: ({ pid, rid }) => ({ pk: projectPartition(pid), sk: `autotest#${rid}` }),
  maxBytes: 2 * 1024 * 1024,
});

export const autotestRequestsOf = (host: Host, pid: string) =>
  autotestRequests.list(host, { pk: projectPartition(pid), prefix: 'autotest#' });

export async function getAutotestRequest(host: Host, pid: string, rid: string) {
  const request = await autotestRequests.get(host, { pid, rid });
  if (!request) throw notFound(`This project has no autotest request "${rid}"`);
  return request;
}
