import { handle } from '#functions/middleware/endpoint.ts';
import { logged } from '#functions/store/activity.ts';
import { findUser, getFirm, users } from '#functions/store/auth.ts';
import { commit, retrying } from '#functions/store/commit.ts';
import { userApi } from '#shared/contracts/people.ts';
import { changesBetween, mergeEdits, revise } from '#shared/domain/common/merge.ts';
import { forbidden, notFound } from '#shared/domain/common/refusal.ts';
import { answersFor } from '#shared/domain/people/access.ts';
import { userFields } from '#shared/domain/people/people.ts';

export const handler = handle(userApi.leave, ({ host, user, params, body }) =>
  retrying(async () => {
    const before = await findUser(host, await getFirm(host), params.email);
    if (!before) throw notFound(`There is no user ${params.email}`);
    if (!answersFor(user, before))
      throw forbidden(`Only ${before.name}, their leads and admins may set their leave`);
    const after = revise(before, {
      ...before,
      ...mergeEdits(before, body, userFields.pick({ leave: true })),
    });
    const changes = changesBetween(before, after);
    if (changes.length === 0) return before;
    await commit(host, [
      users.save(after),
      logged({ user: user.email, type: 'user', action: 'update', title: after.email, changes }),
    ]);
    return after;
  }),
);
