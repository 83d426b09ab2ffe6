import { forbidden, invalid } from '#shared/domain/common/refusal.ts';
import { subscriptionsOf } from '#shared/domain/notifications/subscription.ts';
import { isWhitelisted, may } from '#shared/domain/people/access.ts';
import { isAmong, type Principal } from '#shared/domain/people/people.ts';
import { incidentTypesOf, stageDistance } from './incident.ts';
import { PRESET_PID, type Project, projectDefaults } from './project.ts';
import { canTransition, type ProjectStatus, statusGroups } from './project-status.ts';

/** Revision 1 of a project. Its units and total are filled in when it is saved. */
export function newProject(
  given: Pick<Project, 'pid' | 'name'> & Partial<Project>,
  creator: string,
): Project {
  const now = Date.now();
  return {
    ...projectDefaults,
    kind: 'project',
    created: now,
    ...given,
    creator,
    bu: [],
    loc: 0,
    updated: now,
    rev: 1,
  };
}

const LEGACY_BEFORE = Date.UTC(2022, 0, 1);

/** A project from before 2022 keeps its status until a super-admin sets its `pending` flag. */
export const isStatusFrozen = (project: Pick<Project, 'created' | 'pending'>) =>
  project.created < LEGACY_BEFORE && !project.pending;

/** The project in a new status, with the time stamped under that status's name, or `_latest` on a repeat. */
export function withStatus(project: Project, status: ProjectStatus, now: number): Project {
  if (status === project.status) return project;
  return { ...project, status, [project[status] ? `${status}_latest` : status]: now };
}

/** The soft delete, which the transition table doesn't govern. */
export function asDeleted(project: Project, user: Principal): Project {
  if (!may(user, 'delete', project)) throw forbidden('Unauthorized');
  if (project.pid === PRESET_PID) throw invalid('The finding library cannot be deleted');
  return withStatus(project, 'deleted', Date.now());
}

/** Fills in the fields that follow from the others. */
export function withDerivedFields(project: Project): Project {
  const derived = { ...project, subscriptions: subscriptionsOf(project) };
  if (project.type !== 'incident') return derived;
  return { ...derived, stage: project.stage ?? 'case-created', incidentTypes: incidentTypesOf(project.tags) };
}

/** The status of an incident that has come from the stage `from`. Finishing delivers it, and going back reopens it. */
export function statusAtStage(incident: Project, from?: Project['stage']): ProjectStatus {
  const { stage, status } = incident;
  if (isStatusFrozen(incident) || statusGroups.inactive.includes(status)) return status;
  if (stage === 'finished') return 'delivered';
  return status === 'delivered' && from === 'finished' ? 'ongoing' : status;
}

function checkStage(project: Project, { stage }: Partial<Project>, reason?: string): void {
  if (!stage) return;
  if (project.type !== 'incident') throw invalid('stage: Only an incident has stages');
  const distance = stageDistance(project.stage ?? 'case-created', stage);
  if (distance > 1) throw invalid('stage: An incident moves forward one stage at a time');
  if (distance < 0 && !reason) throw invalid('reason: Say why the incident goes back to an earlier stage');
}

const hasCreatorOnTeam = ({ assignees, reviewer, bd, creator }: Project) =>
  [...assignees, ...reviewer, ...bd].includes(creator);

/** A project after `edits`, which hold only fields that differ. Refuses what the rules forbid. */
export function editProject(
  project: Project,
  edits: Partial<Project>,
  user: Principal,
  reason?: string,
): Project {
  if (edits.kind) throw invalid("kind: A project's kind never changes");
  for (const field of ['created', 'pending'] as const) {
    if (field in edits && !user.superadmin) throw forbidden(`${field}: Only a super-admin may set this`);
  }
  if (edits.schedule && project.status === 'delivered') {
    throw invalid('The schedule of a delivered project cannot be updated');
  }
  const joinsAsReviewer = edits.reviewer && isAmong(user, edits.reviewer) && !isAmong(user, project.reviewer);
  if (joinsAsReviewer && !may(user, 'override', project)) {
    throw forbidden('reviewer: Only a lead or super-admin may make themselves a reviewer');
  }
  if ('creatorRemoved' in edits && !may(user, 'override', project))
    throw forbidden('creatorRemoved: Only a lead or super-admin may take the creator off, or put them back');
  // It decides which client's contacts and notes they can read.
  if ('client' in edits && isWhitelisted(user))
    throw forbidden(
      "client: You are restricted to a fixed list of projects, so you may not change a project's client",
    );
  checkStage(project, edits, reason);

  const { status = project.status, ...others } = edits;
  const edited = { ...project, ...others };
  // A lead who takes the creator out of their last role means them to be off the project.
  const isOusted =
    hasCreatorOnTeam(project) && !hasCreatorOnTeam(edited) && !isAmong(user, [project.creator]);
  if (isOusted && may(user, 'override', project)) edited.creatorRemoved = true;
  if (edits.status === 'deleted') return asDeleted(edited, user);
  if (status !== project.status && (isStatusFrozen(edited) || !canTransition(project.status, status))) {
    throw invalid('Project status transition is not allowed');
  }
  return withStatus(
    edited,
    edits.status ?? (edits.stage ? statusAtStage(edited, project.stage) : status),
    Date.now(),
  );
}
