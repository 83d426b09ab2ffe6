import type { Host } from '#functions/integrations/host.ts';
import { lists, projectsOn } from '#functions/store/project-lists.ts';
import { overflowPrefix, projectPartition } from '#functions/store/rows.ts';
import { firstPageOf } from '#functions/store/search.ts';

/** Format 1 stored a large project's whole search digest again at each save, and kept every copy. */
export async function dropOldDigests(host: Host): Promise<void> {
  for await (const { record } of projectsOn(host, [lists.all])()) {
    const folder = overflowPrefix('projects-findings', projectPartition(record.pid));
    const { rev } = await firstPageOf(host, record.pid);
    for (const key of await host.blobs.list('overflow', folder)) {
      const start = await host.blobs.get('overflow', key, { offset: 0, size: 12 });
      if (new TextDecoder().decode(start) !== '{"entries":[') continue;
      const digest: { rev: number } = JSON.parse(
        new TextDecoder().decode(await host.blobs.get('overflow', key)),
      );
      if (digest.rev < rev) await host.blobs.delete('overflow', [key]);
    }
  }
}
