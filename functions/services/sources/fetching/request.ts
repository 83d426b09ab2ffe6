import { randomUUID } from 'node:crypto';
import type { Host } from '#functions/integrations/host.ts';
import { MAX_DELAY_SECONDS } from '#functions/integrations/queues.ts';
import { logged } from '#functions/store/activity.ts';
import { commit, retrying, type Write } from '#functions/store/commit.ts';
import { enqueue } from '#functions/store/outbox.ts';
import { failedFetches, holdings, type StoredSnapshot, snapshots } from '#functions/store/sources.ts';
import { notFound } from '#shared/domain/common/refusal.ts';
import type { Principal } from '#shared/domain/people/people.ts';
import type { Owner } from '#shared/domain/projects/engagement.ts';
import { summaryOf } from '#shared/domain/sources/snapshot.ts';
import { rootOf, type SourceRef, sourceLabel } from '#shared/domain/sources/source.ts';

/** Saves `draft` as requested, and queues its one live message: for `retryAt`, or as near as a queue can wait. */
export function queueFetch(draft: StoredSnapshot) {
  const { sid, retryAt = 0 } = draft;
  const ticket = randomUUID();
  const snapshot: StoredSnapshot = { ...draft, status: 'requested', ticket, rev: draft.rev + 1 };
  const delay = Math.min(Math.max(Math.ceil((retryAt - Date.now()) / 1000), 0), MAX_DELAY_SECONDS);
  return { snapshot, writes: [snapshots.save(snapshot), enqueue('fetches', { sid, ticket }, delay)] };
}

export const firstFetch = (sid: string) =>
  queueFetch({ sid, status: 'requested', ...summaryOf([]), created: Date.now(), rev: 0 });

export function freshFetch(failed: StoredSnapshot) {
  const { snapshot, writes } = queueFetch({ ...failed, error: undefined, retryAt: undefined, attempts: 0 });
  return { snapshot, writes: [...writes, failedFetches.remove(failed)] };
}

/** Fetches a failed source again. Within a project, the fetch now has the rights of whoever asks. */
export const retryFetch = (host: Host, user: Principal, source: SourceRef, owner?: Owner) =>
  retrying(async () => {
    const root = rootOf(source);
    const before = await snapshots.get(host, { sid: root });
    if (!before) throw notFound(`Source ${root}`);
    if (before.status !== 'failed') return before;
    const { snapshot, writes } = freshFetch(before);
    const holding: Write[] = owner
      ? [holdings.put({ root, pid: owner.pid, by: user.email, awaited: true })]
      : [];
    const entry = { ...owner, user: user.email, type: 'source', action: 'retry', title: sourceLabel(source) };
    await commit(host, [...writes, ...holding, logged(entry)]);
    return snapshot;
  });
