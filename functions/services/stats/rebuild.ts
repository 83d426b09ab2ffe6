import type { Host } from '#functions/integrations/host.ts';
import { users } from '#functions/store/auth.ts';
import { commit, retrying } from '#functions/store/commit.ts';
import type { Listing } from '#functions/store/entity.ts';
import { enqueue } from '#functions/store/outbox.ts';
import { lists, projectsOn } from '#functions/store/project-lists.ts';
import { quotesOn } from '#functions/store/quotes.ts';
import { byMonth, rebuilds } from '#functions/store/stats.ts';
import { recountTime } from './count-time.ts';
import { forgetIfGone, recountProject } from './recount-project.ts';
import { recountQuote } from './recount-quote.ts';

/** A step hands over to the next after this many records, or this long. */
const STEP_RECORDS = 50;
const STEP_MS = 60_000;

/** One step through a listing: how many records it visited, and where to go on unless that was all. */
const walk =
  <T>(listing: (host: Host) => Listing<T>, visit: (host: Host, record: T) => Promise<unknown>) =>
  async (host: Host, after?: string) => {
    const deadline = Date.now() + STEP_MS;
    let visited = 0;
    for await (const { record, position } of listing(host)({ after, expected: STEP_RECORDS })) {
      await visit(host, record);
      if (++visited === STEP_RECORDS || Date.now() > deadline) return { visited, after: position };
    }
    return { visited };
  };

const overRecords = [
  walk(
    (host) => projectsOn(host, [lists.all]),
    async (host, { pid }) => {
      await recountTime(host, { pid, email: '' });
      await recountProject(host, pid);
    },
  ),
  walk(
    (host) => quotesOn(host, [lists.all]),
    async (host, { qid }) => {
      await recountQuote(host, qid);
      await recountTime(host, { pid: qid, email: '' });
    },
  ),
  walk(
    (host) => users.list(host, { pk: 'users' }),
    (host, { email }) => recountTime(host, { email }),
  ),
];

/** Facts whose record is gone, as after restoring one table from a backup. */
const overLeftovers = [
  walk(byMonth.projects, (host, { pid }) => forgetIfGone(host, pid)),
  walk(byMonth.time, async (host, { pid }) => pid && forgetIfGone(host, pid)),
  walk(byMonth.requested, (host, { qid }) => recountQuote(host, qid)),
];

const walks = [...overRecords, ...overLeftovers];

/** A rebuild under way is replaced: its next step finds another `rev`, and stops. Call it inside `retrying`. */
export async function startOfRebuild(host: Host, startedBy: string) {
  const rev = ((await rebuilds.get(host, {}))?.rev ?? 0) + 1;
  const rebuild = { startedBy, started: Date.now(), recounted: 0, walk: 0, rev };
  return { rebuild, writes: [rebuilds.save(rebuild), enqueue('stats', { step: rev })] };
}

/** Takes the rebuild one step on, and queues the next. Facts are replaced one by one, so none is ever missing. */
export async function rebuildStep(host: Host, step: number): Promise<void> {
  const rebuild = await rebuilds.get(host, {});
  if (rebuild?.rev !== step) return;
  const { visited = 0, after } = (await walks[rebuild.walk]?.(host, rebuild.after)) ?? {};
  const next = {
    ...rebuild,
    recounted: rebuild.recounted + (rebuild.walk < overRecords.length ? visited : 0),
    walk: rebuild.walk + (after ? 0 : 1),
    after,
    rev: step + 1,
  };
  await retrying(async () => {
    if ((await rebuilds.get(host, {}))?.rev !== step) return;
    await commit(
      host,
      next.walk < walks.length
        ? [rebuilds.save(next), enqueue('stats', { step: next.rev })]
        : [rebuilds.save({ ...next, finished: Date.now() })],
    );
  });
}

export async function failRebuild(host: Host, step: number, error: string): Promise<void> {
  await retrying(async () => {
    const rebuild = await rebuilds.get(host, {});
    if (rebuild?.rev === step) await commit(host, [rebuilds.save({ ...rebuild, error, rev: step + 1 })]);
  });
}
