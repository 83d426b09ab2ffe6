import { handle } from '#functions/middleware/endpoint.ts';
import { getDiffs, getOutcome, getReadyRound } from '#functions/store/rounds.ts';
import { roundApi } from '#shared/contracts/round.ts';
import { invalid, notFound } from '#shared/domain/common/refusal.ts';

export const handler = handle(roundApi.diff, async ({ host, project, params, query: { fid, file } }) => {
  if (!fid === !file) throw invalid('Give either `fid` or `file`');
  const round = await getReadyRound(host, project.pid, params.round);
  const { findings, newCode } = await getOutcome(host, round);
  const item = fid ? findings.find((entry) => entry.fid === fid) : newCode.find(({ path }) => path === file);
  if (!item)
    throw notFound(fid ? 'This round has no such finding' : 'This round has no new code in that file');
  return getDiffs(host, round, item);
});
