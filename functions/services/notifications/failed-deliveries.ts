import type { Host } from '#functions/integrations/host.ts';
import { chunksOf } from '#functions/store/chunks.ts';
import { commit, MAX_WRITES, retrying, type Write } from '#functions/store/commit.ts';
import { deliveries, type Lane, type StoredDelivery } from '#functions/store/deliveries.ts';

/** Commits a write for each of `chosen` that is still failing. The others have got through meanwhile. */
export async function forEachFailed(
  host: Host,
  chosen: (Lane & { id: string })[],
  writesFor: (failed: StoredDelivery[]) => Write[],
): Promise<void> {
  for (const chunk of chunksOf(chosen, MAX_WRITES - 1)) {
    await retrying(async () => {
      const failed = (await deliveries.getMany(host, chunk)).filter(({ cause }) => cause !== undefined);
      if (failed.length > 0) await commit(host, writesFor(failed));
    });
  }
}
