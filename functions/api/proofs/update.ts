import { handle } from '#functions/middleware/endpoint.ts';
import { guarded } from '#functions/middleware/guards.ts';
import { logged } from '#functions/store/activity.ts';
import { commit, retrying } from '#functions/store/commit.ts';
import { fvResults, getFvResult } from '#functions/store/fv-results.ts';
import { getProject } from '#functions/store/projects.ts';
import { fvResultApi } from '#shared/contracts/fv-result.ts';
import { changesBetween, mergeEdits, revise } from '#shared/domain/common/merge.ts';
import {
  fvResultFields,
  fvResultTitle,
  lacking,
  MODEL_CHECKER,
  requireKey,
} from '#shared/domain/proofs/fv-result.ts';

/** Changing only these leaves the verdict a check's own. */
const PRESENTATION = ['visible', 'comment'];

export const handler = handle(fvResultApi.update, async ({ host, body, ...session }) => {
  const key = requireKey('update', body);
  guarded(session, 'author', await getProject(host, key.pid));
  const user = session.user.email;
  return retrying(async () => {
    const before = await getFvResult(host, key, 'Update');
    const edited = {
      ...before,
      ...mergeEdits(before, { ...body, sid: body?.sid ?? undefined }, fvResultFields),
    };
    if (edited.type === MODEL_CHECKER && !edited.sid) throw lacking('update', 'sid');
    const changes = changesBetween(before, edited);
    if (changes.length === 0) return before;
    const author = changes.every(({ field }) => PRESENTATION.includes(field)) ? before.author : user;
    const after = revise(before, { ...edited, author, updatedAt: new Date().toISOString() });
    await commit(host, [
      fvResults.save(after),
      logged({ pid: key.pid, user, type: 'proof', action: 'update', title: fvResultTitle(after), changes }),
    ]);
    return after;
  });
});
