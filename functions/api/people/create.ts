import { handle } from '#functions/middleware/endpoint.ts';
import { saveNewUser } from '#functions/services/people/new-user.ts';
import { findUser, getFirm } from '#functions/store/auth.ts';
import { retrying } from '#functions/store/commit.ts';
import { userApi } from '#shared/contracts/people.ts';
import { mergeEdits } from '#shared/domain/common/merge.ts';
import { conflict, invalid } from '#shared/domain/common/refusal.ts';
import { isCompanyAddress, userDefaults, userFields } from '#shared/domain/people/people.ts';
import { checkUserEdits } from '#shared/domain/people/user-rules.ts';

export const handler = handle(userApi.create, ({ host, user: admin, body }) =>
  retrying(async () => {
    const { email } = body;
    const firm = await getFirm(host);
    if (!isCompanyAddress(email, firm.domains))
      throw invalid(
        `email: Not on a company domain (${firm.domains.join(', ')}). Add it under Settings first`,
      );
    const existing = await findUser(host, firm, email);
    if (existing) throw conflict(`email: This person already has an account, as ${existing.email}`);

    const blank = { ...userDefaults, email, rev: 1 };
    checkUserEdits(admin, firm, blank, mergeEdits(blank, body, userFields));
    return saveNewUser(host, firm, { ...blank, ...body }, admin.email);
  }),
);
