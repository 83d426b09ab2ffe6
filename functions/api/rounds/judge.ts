import { handle } from '#functions/middleware/endpoint.ts';
import { changeFinding, getFinding } from '#functions/services/findings/change-finding.ts';
import { commit, retrying } from '#functions/store/commit.ts';
import { getReadyRound, saveRound } from '#functions/store/rounds.ts';
import { roundApi } from '#shared/contracts/round.ts';
import { withRevision } from '#shared/domain/rounds/round.ts';

export const handler = handle(
  roundApi.judge,
  async ({ host, user, project, params, body: { fid, ...edits } }) => {
    const readRound = () => getReadyRound(host, project.pid, params.round);
    const { to } = await readRound();
    const text = edits.alleviation ?? (await getFinding(host, project.pid, fid)).alleviation;
    const finding = await changeFinding({ host, user, project }, fid, {
      ...edits,
      alleviation: withRevision(text, to),
    });
    await retrying(async () => {
      const round = await readRound();
      await commit(host, [saveRound(round, { verdicts: { ...round.verdicts, [fid]: finding.status } })]);
    });
    return finding;
  },
);
