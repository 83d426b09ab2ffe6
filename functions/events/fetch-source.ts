import { join } from 'node:path';
import { writePack } from '#functions/engines/sources/pack.ts';
import { withScratchFolder } from '#functions/engines/toolchain/scratch.ts';
import type { Host } from '#functions/integrations/host.ts';
import { Unavailable } from '#functions/integrations/outside.ts';
import { consume } from '#functions/middleware/worker.ts';
import { catchUpWithFetch } from '#functions/services/sources/attach-sources.ts';
import { fetchContract } from '#functions/services/sources/fetching/fetch-contract.ts';
import { fetchRepository } from '#functions/services/sources/fetching/fetch-repository.ts';
import { fetchRights } from '#functions/services/sources/fetching/fetch-rights.ts';
import { type FetchProgress, fetchProgress } from '#functions/services/sources/fetching/progress.ts';
import { queueFetch } from '#functions/services/sources/fetching/request.ts';
import { Contention, commit, retrying, type Write } from '#functions/store/commit.ts';
import { deletePack, putPack } from '#functions/store/packs.ts';
import { failedFetches, holdingsOf, type StoredSnapshot, snapshots } from '#functions/store/sources.ts';
import type { Message } from '#shared/contracts/messages.ts';
import { workers } from '#shared/contracts/workers.ts';
import { Refusal } from '#shared/domain/common/refusal.ts';
import { isChain } from '#shared/domain/sources/chains.ts';
import { Build, summaryOf } from '#shared/domain/sources/snapshot.ts';
import { knownSource } from '#shared/domain/sources/source.ts';

const MAX_ATTEMPTS = 5;
const MAX_WARNINGS = 100;

type Order = Message<'fetches'>;

const isUnderWay = (snapshot?: StoredSnapshot) =>
  snapshot?.status === 'requested' || snapshot?.status === 'fetching';

/** Commits what `step` makes of the snapshot, unless the order has been overtaken. Says whether it did. */
const advance = (host: Host, { sid, ticket }: Order, step: (snapshot: StoredSnapshot) => Write[]) =>
  retrying(async () => {
    const snapshot = await snapshots.get(host, { sid });
    const isLive = snapshot?.ticket === ticket && isUnderWay(snapshot);
    if (isLive) await commit(host, step(snapshot));
    return isLive;
  });

const changed = (changes: Partial<StoredSnapshot>) => (snapshot: StoredSnapshot) => [
  snapshots.save({ ...snapshot, ...changes, rev: snapshot.rev + 1 }),
];

const failed = (error: string) => changed({ status: 'failed', error, retryAt: undefined });

const exhausted = (cause: string) => (snapshot: StoredSnapshot) => [
  ...failed(cause)(snapshot),
  failedFetches.put({ sid: snapshot.sid, cause, failed: Date.now() }),
];

const postponed =
  ({ message, waitSeconds }: Unavailable, hasAdvanced: boolean) =>
  (snapshot: StoredSnapshot) => {
    // Only attempts in a row that got no further count against it.
    const earlier = hasAdvanced ? 0 : (snapshot.attempts ?? 0);
    if (earlier + 1 === MAX_ATTEMPTS) return exhausted(message)(snapshot);
    const retryAt = Date.now() + (waitSeconds ?? 3 ** earlier) * 1000;
    return queueFetch({ ...snapshot, attempts: earlier + 1, error: message, retryAt }).writes;
  };

async function fetchAndStore(
  host: Host,
  order: Order,
  progress: FetchProgress,
  folder: string,
): Promise<void> {
  const source = knownSource(order.sid);
  const rights = await fetchRights(host, source);
  const packFile = join(folder, 'pack');
  const { manifest, result } = await writePack<Partial<StoredSnapshot>>(packFile, order.sid, (collector) =>
    isChain(source.platform)
      ? fetchContract(host, source, collector)
      : fetchRepository(source, rights, progress, collector, join(folder, 'archive')),
  );
  // From here on, whoever attaches it is judged by this list. Those who came earlier are judged next.
  if (!(await advance(host, order, changed({ restricted: rights.restricted() })))) return;
  await rights.settleHolders();
  const builds = result.contracts?.map(({ folder, ...build }) => [folder, Build.parse(build)]);
  await putPack(host, order.sid, { ...manifest, builds: builds && Object.fromEntries(builds) }, packFile);
  // Its last holder may have been purged meanwhile, and then nothing else would find this pack.
  if (!(await snapshots.get(host, order))) return deletePack(host, order.sid);
  const warnings = result.warnings?.slice(0, MAX_WARNINGS);
  const fetched = { ...result, ...summaryOf(manifest.files), warnings, error: undefined };
  // The projects go first, so that whoever sees "fetched" finds their totals right.
  await catchUp(host, order);
  await advance(host, order, changed({ ...fetched, status: 'fetched' }));
  await rights.forgetTokens();
}

async function catchUp(host: Host, { sid }: Order): Promise<void> {
  for (const holding of await holdingsOf(host, sid)) await catchUpWithFetch(host, holding);
}

export const handler = consume(workers.fetchSource, {
  async work(host, order) {
    const { retryAt = 0 } = (await snapshots.get(host, order)) ?? {};
    // A rate limit may outlast the longest delay of a queue.
    if (retryAt > Date.now()) {
      await advance(host, order, (snapshot) => queueFetch(snapshot).writes);
      return;
    }
    const progress = fetchProgress(host, order.sid);
    try {
      if (await advance(host, order, changed({ status: 'fetching', retryAt: undefined })))
        await withScratchFolder((folder) => fetchAndStore(host, order, progress, folder));
    } catch (error) {
      if (!(error instanceof Refusal) || error instanceof Contention) throw error;
      await advance(
        host,
        order,
        error instanceof Unavailable ? postponed(error, progress.hasAdvanced()) : failed(error.message),
      );
    }
    if (!isUnderWay(await snapshots.get(host, order))) await progress.discard();
    // For a project that attached it at the last moment.
    await catchUp(host, order);
  },

  async giveUp(host, order, cause) {
    if (await advance(host, order, exhausted(cause))) await fetchProgress(host, order.sid).discard();
  },
});
