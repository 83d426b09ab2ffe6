import { handle } from '#functions/middleware/endpoint.ts';
import { logged } from '#functions/store/activity.ts';
import { findUser, firms, getFirm, users } from '#functions/store/auth.ts';
import { commit, retrying } from '#functions/store/commit.ts';
import { enqueue } from '#functions/store/outbox.ts';
import { userApi } from '#shared/contracts/people.ts';
import { changesBetween, mergeEdits, revise } from '#shared/domain/common/merge.ts';
import { notFound } from '#shared/domain/common/refusal.ts';
import { userFields } from '#shared/domain/people/people.ts';
import { checkUserEdits } from '#shared/domain/people/user-rules.ts';

export const handler = handle(userApi.update, ({ host, user: admin, params, body }) =>
  retrying(async () => {
    const firm = await getFirm(host);
    const before = await findUser(host, firm, params.email);
    if (!before) throw notFound(`There is no user ${params.email}`);
    const edits = mergeEdits(before, body, userFields);
    if (Object.keys(edits).length === 0) return before;
    checkUserEdits(admin, firm, before, edits);

    const after = revise(before, { ...before, ...edits });
    await commit(host, [
      users.save(after),
      firms.unchanged(firm),
      logged({
        user: admin.email,
        type: 'user',
        action: 'update',
        title: after.email,
        changes: changesBetween(before, after),
      }),
      ...('unit' in edits ? [enqueue('batches', { work: 'units', email: after.email })] : []),
    ]);
    return after;
  }),
);
