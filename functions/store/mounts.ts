import type { Host } from '#functions/integrations/host.ts';
import type { Mount } from '#shared/domain/sources/library.ts';
import { entity } from './entity.ts';
import { projectPartition } from './partitions.ts';

/** All of a project's or a quote's mounted libraries, by path. */
export const mountLists = entity<{ pid: string; mounts: Mount[]; rev: number }, 'pid'>({
  table: 'sources',
  key: ({ pid }) => ({ pk: projectPartition(pid), sk: 'mounts' }),
});

export const getMounts = async (host: Host, pid: string) =>
  (await mountLists.get(host, { pid })) ?? { pid, mounts: [], rev: 0 };
