import type { Host } from '#functions/integrations/host.ts';
import { activityOfProject } from '#functions/store/activity.ts';
import { commit, retrying } from '#functions/store/commit.ts';
import { allOf } from '#functions/store/entity.ts';
import { fvResults, fvResultsOf } from '#functions/store/fv-results.ts';
import { lists, projectsOn } from '#functions/store/project-lists.ts';
import { revise } from '#shared/domain/common/merge.ts';
import type { FvResult } from '#shared/domain/proofs/fv-result.ts';

const isUntouched = ({ visible, tid, author, comment }: FvResult) => visible && tid && !author && !comment;

/** Whoever has ticked or unticked some results has chosen what the report shows. */
async function hasChosen(host: Host, pid: string): Promise<boolean> {
  for await (const { record } of activityOfProject(host, pid)())
    if (record.type === 'proof' && ['show', 'hide'].includes(record.action)) return true;
  return false;
}

/** Format 1 put every result of a proof check in the report. Versions that were made keep theirs. */
export async function hideUnchosenProofs(host: Host): Promise<void> {
  for await (const { record } of projectsOn(host, [lists.all])()) {
    const unchosen = (await allOf(fvResultsOf(host, record.pid))).filter(isUntouched);
    if (unchosen.length === 0 || (await hasChosen(host, record.pid))) continue;
    for (const key of unchosen)
      await retrying(async () => {
        const result = await fvResults.get(host, key);
        if (result && isUntouched(result))
          await commit(host, [fvResults.save(revise(result, { ...result, visible: false }))]);
      });
  }
}
