import { handle } from '#functions/middleware/endpoint.ts';
import { signedOff } from '#functions/services/reports/versions.ts';
import { logged } from '#functions/store/activity.ts';
import { commit, retrying } from '#functions/store/commit.ts';
import { getContent, getVersion, versions } from '#functions/store/reports.ts';
import { versionApi } from '#shared/contracts/report.ts';

export const handler = handle(versionApi.signOff, ({ host, user, params: { pid, version } }) =>
  retrying(async () => {
    const header = await getVersion(host, pid, version);
    if (header.signOff === 'signedoff') return header;
    const signed = {
      ...header,
      ...signedOff(await getContent(host, header), user.email),
      rev: header.rev + 1,
    };
    await commit(host, [
      versions.save(signed),
      logged({ pid, user: user.email, type: 'report', action: 'sign-off', title: header.name }),
    ]);
    return signed;
  }),
);
