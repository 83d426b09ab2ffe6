import type { Project } from '#shared/domain/projects/project.ts';
import type { VersionContent } from '#shared/domain/reports/report.ts';
import type { Finding, ReviewStatus } from './finding.ts';

type Reviewed = Pick<Finding, 'review' | 'creator' | 'editedSinceApproval' | 'outdatedReviews'>;
export type Reviewers = Pick<Project, 'reviewer' | 'assignees'>;

/** Whether the project names `who` as one who may review this author's findings. A reviewer's own go to an auditor too. */
export const isListedFor = (creator: string, who: string, { reviewer, assignees }: Reviewers) =>
  reviewer.includes(who) || (reviewer.includes(creator) && assignees.includes(who));

/** A verdict stays on its finding when its reviewer leaves the project, but no longer counts. */
export const verdictCounts = ({ creator, review }: Reviewed, who: string, project: Reviewers) =>
  review[who]?.byRole === true || isListedFor(creator, who, project);

/** Those who have to look again. A finding stored with only the flag doesn't say who, so it is all who approved. */
export const outdatedOn = ({ review, outdatedReviews, editedSinceApproval }: Reviewed) =>
  Object.keys(review).filter((who) =>
    outdatedReviews
      ? outdatedReviews.includes(who)
      : editedSinceApproval && review[who]?.status === 'approved',
  );

export function withOutdated<F extends Reviewed>(finding: F, people: readonly string[]): F {
  const outdated = Object.keys(finding.review).filter((who) => people.includes(who));
  return {
    ...finding,
    outdatedReviews: outdated.length > 0 ? outdated : undefined,
    editedSinceApproval: outdated.some((who) => finding.review[who]?.status === 'approved') || undefined,
  };
}

/** Every verdict stays, and is due again, as what clients read has changed. */
export const withAllOutdated = <F extends Reviewed>(finding: F) =>
  withOutdated(finding, Object.keys(finding.review));

const verdictsOn = (finding: Reviewed, project: Reviewers) =>
  Object.entries(finding.review).filter(([who]) => verdictCounts(finding, who, project));

/** The reviewers, the author aside, who have given no verdict on the finding as it now reads. */
export function awaitedReviewers(finding: Reviewed, { reviewer }: Reviewers): string[] {
  const outdated = outdatedOn(finding);
  return reviewer.filter(
    (who) => who !== finding.creator && (!finding.review[who] || outdated.includes(who)),
  );
}

/**
 * A finding's review as a whole, or undefined while it awaits one. An objection stands until its reviewer
 * changes it. Strictly, as for a final report, every reviewer but the author has to have approved the present
 * text; leniently, any approval will do.
 */
export function overallReview(
  finding: Reviewed,
  project: Reviewers,
  mode: 'strict' | 'lenient' = 'strict',
): ReviewStatus | undefined {
  const verdicts = verdictsOn(finding, project);
  const objection = (['rejected', 'disputed'] as const).find((wanted) =>
    verdicts.some(([, { status }]) => status === wanted),
  );
  if (objection) return objection;
  if (mode === 'lenient') return verdicts.length > 0 ? 'approved' : undefined;
  const outdated = outdatedOn(finding);
  const isCurrent = verdicts.some(([who]) => !outdated.includes(who));
  return isCurrent && awaitedReviewers(finding, project).length === 0 ? 'approved' : undefined;
}

/** Whether an objection has been answered, by an edit or a new request, and is back with its reviewer. */
export const isAnswered = (finding: Reviewed, project: Reviewers) =>
  verdictsOn(finding, project).some(
    ([who, { status }]) => status !== 'approved' && outdatedOn(finding).includes(who),
  );

export const awaitsReview = (finding: Reviewed, project: Reviewers) =>
  !overallReview(finding, project) || isAnswered(finding, project);

export const isRejected = (finding: Reviewed, project: Reviewers) =>
  overallReview(finding, project) === 'rejected';

/** The findings of a report version that keep it from being signed off. Only a final one has any. */
export const blockingSignOff = ({
  report,
  findings,
  project,
}: Pick<VersionContent, 'report' | 'findings' | 'project'>) =>
  findings.filter((finding) => report.type === 'final' && overallReview(finding, project) !== 'approved');
