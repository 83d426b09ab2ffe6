import { consume } from '#functions/middleware/worker.ts';
import { commit, retrying } from '#functions/store/commit.ts';
import { allOf } from '#functions/store/entity.ts';
import { findings, findingsOf, idLedgers, searchDigests } from '#functions/store/findings.ts';
import { getProjects } from '#functions/store/projects.ts';
import { FindingBrief } from '#shared/contracts/overview.ts';
import { workers } from '#shared/contracts/workers.ts';
import { isSame } from '#shared/domain/common/merge.ts';
import { idsFrom } from '#shared/domain/findings/display-id.ts';

export const handler = consume(workers.indexFindings, {
  work: (host, { pid, fids }) =>
    retrying(async () => {
      if ((await getProjects(host, [pid])).length === 0) return;
      const digest = await searchDigests.get(host, pid);
      const idsOf = idsFrom(await idLedgers.get(host, pid));
      const fresh = await (fids
        ? findings.getMany(
            host,
            fids.map((fid) => ({ pid, fid })),
          )
        : allOf(findingsOf(host, pid)));

      const entries = new Map(digest.entries.map((entry) => [entry.fid, entry]));
      for (const finding of fresh) {
        if (finding.deleted || finding.triage?.status === 'invalid') entries.delete(finding.fid);
        else entries.set(finding.fid, FindingBrief.parse({ ...finding, ...idsOf(finding) }));
      }
      const updated = [...entries.values()];
      if (!isSame(updated, digest.entries))
        await commit(host, [searchDigests.change(digest, { entries: updated })]);
    }),
});
