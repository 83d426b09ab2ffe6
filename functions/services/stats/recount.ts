import { enqueue } from '#functions/store/outbox.ts';
import type { Activity } from '#shared/domain/activity/activity.ts';

/** Each is the write that tells the statistics of a change, to be committed with it. */
export const recount = {
  project: (pid: string) => enqueue('stats', { pid, fids: [] }),
  /** Without `fids`, all of the project's. */
  findings: (pid: string, fids?: string[]) => enqueue('stats', { pid, fids }),
  quote: (qid: string) => enqueue('stats', { qid }),
  visit: ({ pid, user, id }: Activity) => enqueue('stats', { visit: { pid, email: user, id } }),
};
