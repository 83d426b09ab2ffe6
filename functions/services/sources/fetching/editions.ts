import { verifiedCode } from '#functions/integrations/explorers/index.ts';
import type { Host } from '#functions/integrations/host.ts';
import { snapshots } from '#functions/store/sources.ts';
import { isSame } from '#shared/domain/common/merge.ts';
import { Refusal } from '#shared/domain/common/refusal.ts';
import { rootOf, type SourceRef } from '#shared/domain/sources/source.ts';
import { explorersFor } from './explorers.ts';

/** Undefined where the explorers can't say. A new fetch then asks again, with retries. */
async function behindNow(host: Host, source: SourceRef) {
  try {
    const code = await verifiedCode(await explorersFor(host, source, ''), source.commit);
    return code && !code.isHearsay ? code.behind.toSorted() : undefined;
  } catch (error) {
    if (error instanceof Refusal) return undefined;
    throw error;
  }
}

/**
 * A snapshot never changes, but what runs at a proxy does. This finds the edition of an address that holds its
 * present code, or else the next that is free: none for the first, then `v2`, `v3` and so on.
 */
export async function presentEdition(host: Host, source: SourceRef): Promise<string> {
  let now: Promise<string[] | undefined> | undefined;
  for (let number = 1; ; number++) {
    const owner = number === 1 ? '' : `v${number}`;
    const stored = await snapshots.get(host, { sid: rootOf({ ...source, owner }) });
    if (stored?.status !== 'fetched' || stored.behind?.length === 0) return owner;
    if (!stored.behind) continue;
    now ??= behindNow(host, source);
    if (isSame(stored.behind, await now)) return owner;
  }
}
