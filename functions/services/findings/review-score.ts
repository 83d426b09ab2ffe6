import type { Host } from '#functions/integrations/host.ts';
import { activitySince } from '#functions/store/activity.ts';
import { allOf } from '#functions/store/entity.ts';
import { findingsOf, type ReviewBaseline, reviewBaselines } from '#functions/store/findings.ts';
import type { ReviewStanding } from '#shared/contracts/review.ts';
import type { Activity } from '#shared/domain/activity/activity.ts';
import { groupBy } from '#shared/domain/common/figures.ts';
import { isSame } from '#shared/domain/common/merge.ts';
import {
  Finding,
  isReported,
  type ReviewStatus,
  type StoredFinding,
} from '#shared/domain/findings/finding.ts';
import { CLIENT_FIELDS } from '#shared/domain/findings/finding-rules.ts';
import { isRejected, type Reviewers } from '#shared/domain/findings/review.ts';
import { categoryOf, type Outcome, scoreOf } from '#shared/domain/findings/review-score.ts';
import { Severity } from '#shared/domain/findings/severity.ts';
import type { Project } from '#shared/domain/projects/project.ts';

/** Whoever works on findings and is not an auditor, such as a lead, acts as a reviewer. */
export const actsAsReviewer = (team: Reviewers, who: string) =>
  who.includes('@') && (team.reviewer.includes(who) || !team.assignees.includes(who));

/** The project's people at any time: today's, with the changes since then taken back. */
function teamHistory(project: Project, log: Activity[]): (time: number) => Reviewers {
  const changes = log.flatMap(({ type, created, changes = [] }) =>
    type === 'finding' ? [] : changes.map((change) => ({ ...change, created })),
  );
  const historyOf = (role: keyof Reviewers) => {
    const own = changes.filter(({ field }) => field === role);
    return (time: number): string[] => {
      const next = own.find(({ created }) => created > time);
      return Array.isArray(next?.prev) ? next.prev : project[role];
    };
  };
  const [reviewerAt, assigneesAt] = [historyOf('reviewer'), historyOf('assignees')];
  return (time) => ({ reviewer: reviewerAt(time), assignees: assigneesAt(time) });
}

/** What review made of one finding. */
interface Fate {
  /** For each field that review changed: its value before the first change, and after the last. */
  edits: Map<string, { prev: unknown; new: unknown }>;
  /** The verdicts against it, which an edit by its author does not lift, though it clears them from the finding. */
  objections: Map<string, ReviewStatus>;
}

/** The verdict that an entry's own user gave in it, or `withdrawn`. */
function verdictIn({ user, changes = [] }: Activity): ReviewStatus | 'withdrawn' | undefined {
  const change = changes.find(({ field }) => field === 'review');
  const [before, after] = [change?.prev, change?.new].map(
    (reviews) => Finding.shape.review.safeParse(reviews).data?.[user],
  );
  return isSame(before, after) ? undefined : (after?.status ?? 'withdrawn');
}

/**
 * Reviewers' changes count, and so do those that answer an objection. Auditors' own later work, such as
 * recording a fix, costs them nothing.
 */
function fateOf(entries: Activity[], teamAt: (time: number) => Reviewers): Fate {
  const { edits, objections }: Fate = { edits: new Map(), objections: new Map() };
  for (const entry of entries) {
    const team = teamAt(entry.created);
    if (actsAsReviewer(team, entry.user) || objections.size > 0)
      for (const change of entry.changes ?? [])
        edits.set(change.field, { prev: (edits.get(change.field) ?? change).prev, new: change.new });
    const verdict = verdictIn(entry);
    if (verdict === 'disputed' || verdict === 'rejected') objections.set(entry.user, verdict);
    // A verdict also settles the objections of those who have left by then.
    else if (verdict)
      for (const who of objections.keys())
        if (who === entry.user || !team.reviewer.includes(who)) objections.delete(who);
  }
  return { edits, objections };
}

type Submitted = ReviewBaseline['submitted'][number];

function outcomeOf(
  finding: StoredFinding,
  submitted: Submitted | undefined,
  { edits, objections }: Fate,
  { isByReviewer, project }: { isByReviewer: boolean; project: Project },
): Outcome | undefined {
  const changed = (field: string) => !isSame(edits.get(field)?.prev, edits.get(field)?.new);
  const movedInOrOut = ['visible', 'deleted', 'type'].some(changed);
  const isThrownOut = [...objections.values()].includes('rejected') || isRejected(finding, project);
  if (!submitted)
    return (movedInOrOut || isByReviewer) && isReported(finding) && !isThrownOut
      ? { category: 'H', severity: finding.severity }
      : undefined;
  if (isThrownOut || (movedInOrOut && !isReported(finding)))
    return { category: 'I', severity: submitted.severity };
  if (!isReported(finding)) return undefined;

  const severity = changed('severity')
    ? Severity.nullable().parse(edits.get('severity')?.new)
    : submitted.severity;
  const isModified = CLIENT_FIELDS.some((field) => field !== 'severity' && changed(field));
  return { category: categoryOf(submitted.severity, severity, isModified), severity };
}

/** Clocks differ between servers, so revisions give the order. Entries stored without one keep the log's, and go first. */
function entriesSince(entries: Activity[], { rev, time }: Pick<Submitted, 'rev' | 'time'>): Activity[] {
  return entries
    .filter((entry) =>
      rev === undefined || entry.rev === undefined ? entry.created >= time : entry.rev > rev,
    )
    .sort((a, b) => (a.rev ?? 0) - (b.rev ?? 0));
}

async function scoredFindings(host: Host, project: Project, { start, submitted }: ReviewBaseline) {
  const log: Activity[] = [];
  for await (const { record } of activitySince(host, project.pid, 0))
    if (!record.pushed && record.changes) log.push(record);
  const teamAt = teamHistory(project, log);
  const byFinding = groupBy(
    log.filter(({ type }) => type === 'finding'),
    ({ fid }) => fid,
  );
  const baseline = new Map(submitted.map((entry) => [entry.fid, entry]));

  return (await allOf(findingsOf(host, project.pid))).flatMap((finding) => {
    const { fid, creator, created, origin } = finding;
    const entries = entriesSince(byFinding.get(fid) ?? [], baseline.get(fid) ?? { time: start });
    const fate = fateOf(entries, teamAt);
    const isByAuditor = creator.includes('@') && !actsAsReviewer(teamAt(created), creator);
    const isByReviewer = created >= start && actsAsReviewer(teamAt(created), creator);
    const outcome = outcomeOf(finding, baseline.get(fid), fate, { isByReviewer, project });
    // What a check raised, or what all the auditors missed, counts for each of them.
    const isShared =
      !isByAuditor && (origin.type === 'tool' || !creator.includes('@') || outcome?.category === 'H');
    return outcome ? { ...outcome, fid, creator, isShared } : [];
  });
}

/** How the findings submitted for review have fared since. */
export async function reviewStanding(host: Host, project: Project): Promise<ReviewStanding> {
  const baseline = await reviewBaselines.get(host, project.pid);
  const scored = baseline.request ? await scoredFindings(host, project, baseline) : [];
  const countsFor = (auditor: string) =>
    scored.filter(({ creator, isShared }) => isShared || creator === auditor);
  return {
    ...scoreOf(scored),
    request: baseline.request,
    auditors: project.assignees.map((email) => ({ ...scoreOf(countsFor(email)), email })),
    categories: Object.fromEntries(scored.map(({ fid, category }) => [fid, category])),
  };
}
