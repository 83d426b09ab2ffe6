import type { Host } from '#functions/integrations/host.ts';
import { consume } from '#functions/middleware/worker.ts';
import { finishBatches } from '#functions/services/findings/add-findings.ts';
import { forgeRunsFor } from '#functions/services/pocs/round-runs.ts';
import { recounted } from '#functions/services/projects/save-engagement.ts';
import { followFindings } from '#functions/services/rounds/follow-findings.ts';
import { moveFindings } from '#functions/services/rounds/move-findings.ts';
import { rerunWrites } from '#functions/services/rounds/recheck.ts';
import { followRenames } from '#functions/services/sources/scope.ts';
import { commit, retrying } from '#functions/store/commit.ts';
import { allOf } from '#functions/store/entity.ts';
import { findingsOf } from '#functions/store/findings.ts';
import { enqueue } from '#functions/store/outbox.ts';
import { filesOf } from '#functions/store/packs.ts';
import { getProject } from '#functions/store/projects.ts';
import { putOutcome, rounds, saveRound } from '#functions/store/rounds.ts';
import { snapshots } from '#functions/store/sources.ts';
import type { Message } from '#shared/contracts/messages.ts';
import { workers } from '#shared/contracts/workers.ts';
import { invalid } from '#shared/domain/common/refusal.ts';
import type { RoundHeader } from '#shared/domain/rounds/round.ts';
import { knownSource, rootOf, sourceLabel } from '#shared/domain/sources/source.ts';

const WAIT_SECONDS = 2;

async function isFetched(host: Host, sid: string): Promise<boolean> {
  const source = knownSource(sid);
  if (await filesOf(host, rootOf(source))) return true;
  const snapshot = await snapshots.get(host, { sid: rootOf(source) });
  if (snapshot && snapshot.status !== 'failed') return false;
  throw invalid(`${sourceLabel(source)} couldn't be fetched. ${snapshot?.error ?? ''}`.trim());
}

const whileOpen = (host: Host, id: Message<'rounds'>, step: (round: RoundHeader) => Promise<void>) =>
  retrying(async () => {
    const round = await rounds.get(host, id);
    if (round?.status === 'comparing') await step(round);
  });

export const handler = consume(workers.compareRound, {
  work: (host, id) =>
    whileOpen(host, id, async (round) => {
      // A round starts from where the one before it left each finding.
      const earlier = await rounds.get(host, { ...id, round: id.round - 1 });
      const canStart =
        earlier?.status !== 'comparing' &&
        (await isFetched(host, round.from)) &&
        (await isFetched(host, round.to));
      if (!canStart) return commit(host, [enqueue('rounds', id, WAIT_SECONDS)]);

      await finishBatches(host, id.pid);
      const findings = (await allOf(findingsOf(host, id.pid))).filter(({ deleted }) => !deleted);
      const following = await followFindings(host, round, findings);
      // The project may have been purged meanwhile.
      if (!(await rounds.get(host, id))) return;
      await putOutcome(host, id, following.outcome);
      await moveFindings(host, id.pid, following);
      const hasHeirs = await followRenames(
        host,
        id.pid,
        following.fromRoot,
        rootOf(knownSource(round.to)),
        following.renamed,
      );
      const totals = hasHeirs ? (await recounted(host, await getProject(host, id.pid))).writes : [];
      const reruns = await rerunWrites(host, round, following.outcome.findings);
      const proofs = await forgeRunsFor(host, round, findings);
      await commit(host, [saveRound(round, { status: 'ready' }), ...reruns, ...proofs, ...totals]);
    }),

  giveUp: (host, id, error) =>
    whileOpen(host, id, (round) => commit(host, [saveRound(round, { status: 'failed', error })])),
});
