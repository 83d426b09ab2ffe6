import type { Host } from '#functions/integrations/host.ts';
import { activitySince } from '#functions/store/activity.ts';
import { allOf } from '#functions/store/entity.ts';
import { findingsOf, reviewBaselines } from '#functions/store/findings.ts';
import type { ReviewStanding } from '#shared/contracts/review.ts';
import { isSame } from '#shared/domain/common/merge.ts';
import { isReported, type StoredFinding } from '#shared/domain/findings/finding.ts';
import { CLIENT_FIELDS } from '#shared/domain/findings/finding-rules.ts';
import { categoryOf, type Outcome, scoreOf } from '#shared/domain/findings/review-score.ts';
import { Severity } from '#shared/domain/findings/severity.ts';
import type { Project } from '#shared/domain/projects/project.ts';

/** Whoever works on findings and is not an auditor, such as a lead, acts as a reviewer. */
export const actsAsReviewer = (project: Project, who: string) =>
  who.includes('@') && (project.reviewer.includes(who) || !project.assignees.includes(who));

/** For each field that reviewers changed: its value before their first change, and after their last. */
type Edits = Map<string, { prev: unknown; new: unknown }>;

/** Only reviewers' changes count, so that auditors' own later work, such as recording a fix, costs them nothing. */
async function reviewersEdits(
  host: Host,
  project: Project,
  since: Map<string, number>,
  start: number,
): Promise<Map<string, Edits>> {
  const byFinding = new Map<string, Edits>();
  for await (const { record } of activitySince(host, project.pid, start)) {
    const { type, fid, user, pushed, created, changes = [] } = record;
    if (
      type !== 'finding' ||
      !fid ||
      pushed ||
      !actsAsReviewer(project, user) ||
      created < (since.get(fid) ?? start)
    )
      continue;
    const edits: Edits = byFinding.get(fid) ?? new Map();
    for (const change of changes)
      edits.set(change.field, { prev: (edits.get(change.field) ?? change).prev, new: change.new });
    byFinding.set(fid, edits);
  }
  return byFinding;
}

function outcomeOf(
  project: Project,
  finding: StoredFinding,
  submitted: { severity: Severity | null } | undefined,
  edits: Edits,
  start: number,
): Outcome | undefined {
  const changed = (field: string) => !isSame(edits.get(field)?.prev, edits.get(field)?.new);
  const movedInOrOut = ['visible', 'deleted', 'type'].some(changed);
  if (!submitted) {
    const isTheirs = movedInOrOut || (finding.created >= start && actsAsReviewer(project, finding.creator));
    return isTheirs && isReported(finding) ? { category: 'H', severity: finding.severity } : undefined;
  }
  if (!isReported(finding)) return movedInOrOut ? { category: 'I', severity: submitted.severity } : undefined;

  const severity = changed('severity')
    ? Severity.nullable().parse(edits.get('severity')?.new)
    : submitted.severity;
  const isModified = CLIENT_FIELDS.some((field) => field !== 'severity' && changed(field));
  return { category: categoryOf(submitted.severity, severity, isModified), severity };
}

/** How the findings submitted for review have fared since. */
export async function reviewStanding(host: Host, project: Project): Promise<ReviewStanding> {
  const { request, start, submitted } = await reviewBaselines.get(host, project.pid);
  const baseline = new Map(submitted.map((entry) => [entry.fid, entry]));
  const edits =
    request &&
    (await reviewersEdits(host, project, new Map(submitted.map(({ fid, time }) => [fid, time])), start));
  const scored = (edits ? await allOf(findingsOf(host, project.pid)) : []).flatMap((finding) => {
    const outcome = outcomeOf(
      project,
      finding,
      baseline.get(finding.fid),
      edits?.get(finding.fid) ?? new Map(),
      start,
    );
    return outcome ? { ...outcome, fid: finding.fid, creator: finding.creator } : [];
  });

  // What a check raised, or what all the auditors missed, counts for each of them.
  const countsFor = (auditor: string) =>
    scored.filter(({ creator }) => creator === auditor || !project.assignees.includes(creator));
  return {
    ...scoreOf(scored),
    request,
    auditors: project.assignees.map((email) => ({ ...scoreOf(countsFor(email)), email })),
    categories: Object.fromEntries(scored.map(({ fid, category }) => [fid, category])),
  };
}
