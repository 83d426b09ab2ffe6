import type { Host } from '#functions/integrations/host.ts';
import { finishBatches } from '#functions/services/findings/add-findings.ts';
import { indexing } from '#functions/services/similarity/indexing.ts';
import { copyScope, scopeOf } from '#functions/services/sources/scope.ts';
import { recount } from '#functions/services/stats/recount.ts';
import { copyAttachments } from '#functions/store/attachments.ts';
import { commit, retrying } from '#functions/store/commit.ts';
import { allOf } from '#functions/store/entity.ts';
import { counters, documents, documentsOf, findings, findingsOf } from '#functions/store/findings.ts';
import { enqueue } from '#functions/store/outbox.ts';
import { projects } from '#functions/store/projects.ts';
import { withOutdated } from '#shared/domain/findings/review.ts';
import { totalLoc } from '#shared/domain/sources/scope.ts';
import { selectedSources } from '#shared/domain/sources/source.ts';

/** Copies scope and findings into a project that is `forking`. Safe to repeat, and to run twice at once. */
export async function finishFork(host: Host, pid: string): Promise<void> {
  const fork = await projects.get(host, { pid });
  if (fork?.busy !== 'forking' || !fork.forkedFrom) return;
  const base = fork.forkedFrom;

  await finishBatches(host, base);
  const { lastFid } = await counters.get(host, pid);
  const inherited = (await allOf(findingsOf(host, base))).filter(
    ({ fid, created }) => created <= fork.created && Number(fid) <= lastFid,
  );
  const fresh = { pid, rev: 1, trail: undefined };
  await findings.addMissing(
    host,
    inherited.map((finding) => withOutdated({ ...finding, ...fresh, review: {}, pocRuns: undefined }, [])),
  );
  await documents.addMissing(
    host,
    (await documentsOf(host, base)).map((document) => ({ ...document, ...fresh })),
  );
  await copyScope(host, base, pid);
  await copyAttachments(host, base, pid);

  await retrying(async () => {
    const project = await projects.get(host, { pid });
    if (project?.busy !== 'forking') return;
    const loc = totalLoc(await scopeOf(host, pid, selectedSources(project.sources)));
    await commit(host, [
      projects.save({ ...project, loc, busy: undefined, rev: project.rev + 1 }),
      enqueue('search', { pid }),
      ...indexing(project),
      recount.findings(pid),
    ]);
  });
}
