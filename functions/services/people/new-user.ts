import type { Host } from '#functions/integrations/host.ts';
import { logged } from '#functions/store/activity.ts';
import { firms, users } from '#functions/store/auth.ts';
import { commit } from '#functions/store/commit.ts';
import { enqueue } from '#functions/store/outbox.ts';
import { changesBetween } from '#shared/domain/common/merge.ts';
import type { Firm } from '#shared/domain/people/firm.ts';
import { type User, userDefaults } from '#shared/domain/people/people.ts';

/** Saves an account that `firm`, as read, has no twin of. */
export async function saveNewUser(host: Host, firm: Firm, user: User, by: string): Promise<User> {
  const { email } = user;
  const changes = changesBetween({ ...userDefaults, email, rev: 1 }, user);
  await commit(host, [
    users.save(user),
    firms.unchanged(firm),
    logged({ user: by, type: 'user', action: 'create', title: email, changes }),
    // Projects may have named them before they had an account.
    ...(user.unit ? [enqueue('batches', { work: 'units', email })] : []),
  ]);
  return user;
}
