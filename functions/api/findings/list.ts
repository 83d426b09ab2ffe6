import { handle } from '#functions/middleware/endpoint.ts';
import { pageOf } from '#functions/services/common/paging.ts';
import { presenterFor } from '#functions/services/findings/present-findings.ts';
import { findingsOf } from '#functions/store/findings.ts';
import { findingApi } from '#shared/contracts/finding.ts';

export const handler = handle(findingApi.list, async ({ host, user, project, query }) => {
  const present = await presenterFor(host, project, { viewer: user });
  return pageOf(findingsOf(host, project.pid), query, {
    show: (finding) => (finding.deleted ? undefined : present(finding)),
    defaultLimit: 1000,
  });
});
