import type { Host } from '#functions/integrations/host.ts';
import { MAX_DELAY_SECONDS } from '#functions/integrations/queues.ts';
import { react } from '#functions/middleware/worker.ts';
import { isListed, nextDue, queueCheck } from '#functions/services/deployed/request.ts';
import { getFirm } from '#functions/store/auth.ts';
import { commit, retrying, type Write } from '#functions/store/commit.ts';
import { checksByDue, comparisons, deploymentChecks, type StoredCheck } from '#functions/store/deployed.ts';
import { exists, projects } from '#functions/store/projects.ts';

/** Between two checks, which keeps under the explorers' rate limits. What doesn't fit waits for the next run. */
const PAUSE_SECONDS = 2;

const isDue = (check?: StoredCheck): check is StoredCheck =>
  check?.due !== undefined && check.due <= Date.now();

async function writesFor(host: Host, check: StoredCheck, delay: number): Promise<Write[]> {
  const project = await projects.get(host, check);
  if (!exists(project) || !isListed(project, check.id, await getFirm(host)))
    return [{ ...deploymentChecks.remove(check), expect: check.rev }, comparisons.remove(check)];
  // It may yet be restored.
  if (project.status === 'deleted' || project.status === 'canceled')
    return [deploymentChecks.save({ ...check, due: nextDue(), rev: check.rev + 1 })];
  return queueCheck({ ...check, error: undefined, attempts: 0, isScheduled: true }, delay).writes;
}

/** Queues the deployments that are due. Each is judged on a fresh read, so overlapping runs queue it once. */
export const handler = react(async (host) => {
  let delay = 0;
  for await (const { record } of checksByDue(host)()) {
    if (!isDue(record) || delay > MAX_DELAY_SECONDS) return;
    await retrying(async () => {
      const check = await deploymentChecks.get(host, record);
      if (isDue(check)) await commit(host, await writesFor(host, check, delay));
    });
    delay += PAUSE_SECONDS;
  }
});
