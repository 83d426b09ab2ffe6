import { handle } from '#functions/middleware/endpoint.ts';
import { exposuresTo } from '#functions/services/similarity/exposure.ts';
import { flawLocations } from '#functions/services/similarity/incident-flaw.ts';
import { logged } from '#functions/store/activity.ts';
import { write } from '#functions/store/commit.ts';
import { similarityApi } from '#shared/contracts/similarity.ts';
import { countOf } from '#shared/domain/common/format.ts';
import { invalid } from '#shared/domain/common/refusal.ts';

export const handler = handle(similarityApi.exposure, async ({ host, user, project, body }) => {
  if (project.type !== 'incident') throw invalid('Incident Unknown');
  const exposures = await exposuresTo(host, user, project, await flawLocations(host, project, body.fid));
  const title = `An exposure search, with ${countOf(exposures.length, 'match', 'matches')}`;
  await write(host, [logged({ pid: project.pid, user: user.email, type: 'task', action: 'create', title })]);
  return exposures;
});
