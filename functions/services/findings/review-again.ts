import type { Host } from '#functions/integrations/host.ts';
import { chunksOf } from '#functions/store/chunks.ts';
import { commit, MAX_WRITES, type Write } from '#functions/store/commit.ts';
import { findings } from '#functions/store/findings.ts';
import type { Attachment } from '#shared/domain/attachments/attachment.ts';
import { isSame, revise } from '#shared/domain/common/merge.ts';
import type { StoredFinding } from '#shared/domain/findings/finding.ts';
import { outdatedOn, withAllOutdated, withOutdated } from '#shared/domain/findings/review.ts';
import type { Project } from '#shared/domain/projects/project.ts';

const saving = (before: StoredFinding, after: StoredFinding) =>
  isSame(outdatedOn(before), outdatedOn(after)) ? [] : [findings.save(revise(before, after))];

/** Hands findings back to the reviewers who asked for changes. Safe to repeat; call it inside `retrying`. */
export async function returnToObjectors(host: Host, reported: StoredFinding[]): Promise<void> {
  const writes = reported.flatMap((finding) => {
    const objectors = Object.keys(finding.review).filter((who) => finding.review[who]?.status === 'disputed');
    return saving(finding, withOutdated(finding, [...outdatedOn(finding), ...objectors]));
  });
  for (const chunk of chunksOf(writes, MAX_WRITES)) await commit(host, chunk);
}

/** A pentest's report prints a finding's attachments, so to add or remove one changes what was approved. */
export async function afterEvidence(
  host: Host,
  project: Project,
  { pid, fid }: Attachment,
): Promise<Write[]> {
  const finding = fid && project.type === 'pentest' && (await findings.get(host, { pid, fid }));
  return finding ? saving(finding, withAllOutdated(finding)) : [];
}
