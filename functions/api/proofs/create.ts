import { randomUUID } from 'node:crypto';
import { handle } from '#functions/middleware/endpoint.ts';
import { guarded } from '#functions/middleware/guards.ts';
import { logged } from '#functions/store/activity.ts';
import { commit, retrying } from '#functions/store/commit.ts';
import { fvResults } from '#functions/store/fv-results.ts';
import { getProject } from '#functions/store/projects.ts';
import { fvResultApi } from '#shared/contracts/fv-result.ts';
import { conflict } from '#shared/domain/common/refusal.ts';
import { fvResultTitle, lacking, MODEL_CHECKER, requirePid } from '#shared/domain/proofs/fv-result.ts';

export const handler = handle(fvResultApi.create, async ({ host, body, ...session }) => {
  const pid = requirePid('create', body);
  guarded(session, 'author', await getProject(host, pid));
  const sid = body?.sid ?? '';
  if (body?.type === MODEL_CHECKER && !sid) throw lacking('create', 'sid');
  const now = new Date().toISOString();
  const author = session.user.email;
  const rid = body?.rid || `${sid}#${randomUUID()}`;
  const result = {
    type: '',
    visible: true,
    comment: '',
    ...body,
    pid,
    rid,
    sid,
    author,
    createdAt: now,
    updatedAt: now,
    rev: 1,
  };
  await retrying(async () => {
    if (await fvResults.get(host, result)) throw conflict('Invalid DB Write Request');
    await commit(host, [
      fvResults.save(result),
      logged({ pid, user: author, type: 'proof', action: 'create', title: fvResultTitle(result) }),
    ]);
  });
  return result;
});
