import { handle } from '#functions/middleware/endpoint.ts';
import { moveRoster } from '#functions/services/people/units.ts';
import { logged } from '#functions/store/activity.ts';
import { allUsers, firms, getFirm } from '#functions/store/auth.ts';
import { commit, retrying } from '#functions/store/commit.ts';
import { enqueue } from '#functions/store/outbox.ts';
import { isCheckId } from '#shared/catalogue/checks.ts';
import { firmApi } from '#shared/contracts/people.ts';
import { changesBetween, mergeEdits, revise } from '#shared/domain/common/merge.ts';
import { invalid } from '#shared/domain/common/refusal.ts';
import { firmFields } from '#shared/domain/people/firm.ts';
import { checkFirmFitsUsers, unitRenames } from '#shared/domain/people/user-rules.ts';

export const handler = handle(firmApi.update, ({ host, user, body }) =>
  retrying(async () => {
    const before = await getFirm(host);
    const edits = mergeEdits(before, body, firmFields);
    if (Object.keys(edits).length === 0) return before;
    const unknown = edits.pausedChecks?.find((id) => !isCheckId(id));
    if (unknown) throw invalid(`pausedChecks: There is no check "${unknown}"`);

    const after = revise(before, { ...before, ...edits });
    const renames = unitRenames(before, after);
    const renamed = (unit: string) => renames.find(({ from }) => from === unit)?.to ?? unit;
    checkFirmFitsUsers(
      after,
      (await allUsers(host)).map((person) => ({ ...person, unit: renamed(person.unit) })),
    );
    const changes = changesBetween(before, after);
    await commit(host, [
      firms.save(after),
      logged({ user: user.email, type: 'settings', action: 'update', title: after.name, changes }),
      ...renames.map((rename) => enqueue('batches', { work: 'unit-name', ...rename })),
    ]);
    // The worker would too, but the admin's next screen shows the rosters.
    for (const rename of renames) await moveRoster(host, rename);
    return after;
  }),
);
