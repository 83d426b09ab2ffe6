import type { Write } from '#functions/store/commit.ts';
import { counters, findings, reviewBaselines } from '#functions/store/findings.ts';
import { countOf } from '#shared/domain/common/format.ts';
import { findingDefaults, isReported, type StoredFinding } from '#shared/domain/findings/finding.ts';
import { priorityOf } from '#shared/domain/findings/severity.ts';
import type { Project } from '#shared/domain/projects/project.ts';
import type { Chance } from './chance.ts';
import { alarms, flaws } from './material.ts';
import { loggedAt } from './past.ts';

type Draft = Pick<StoredFinding, 'title' | 'creator' | 'origin'> & Partial<StoredFinding>;

const textOf = ([title, severity, category, description, recommendation]: (typeof flaws)[number]) => ({
  ...{ title, severity, description, recommendation },
  category: [category],
});

/** `eye` is how likely the team is to see a serious flaw, from 0 to 1. The reviewer adds some that they miss. */
function draftsFor(
  chance: Chance,
  { loc, assignees, reviewer: [reviewer = ''] }: Project,
  eye: number,
): Draft[] {
  const manual = chance.shuffled(flaws).flatMap((flaw, index): Draft[] => {
    const priority = priorityOf(flaw[1]);
    if (!chance.happens((loc / 3200) * (priority === 0 ? 0.3 : priority === 1 ? 0.7 : 1))) return [];
    const isSeen = priority > 2 || chance.happens(eye);
    if (!isSeen && chance.happens(0.6)) return [];
    const creator = isSeen ? (assignees[index % assignees.length] ?? '') : reviewer;
    return [{ ...textOf(flaw), creator, origin: { type: 'manual' }, confidence: 'high' }];
  });
  const raised = alarms
    .filter(() => chance.happens(0.65))
    .map(([toolId, valid, ...flaw]): Draft => {
      const visible = chance.happens(valid);
      const triage: Draft['triage'] = visible
        ? { status: 'valid' }
        : { status: 'invalid', reasons: ['Intended behavior'] };
      return {
        ...textOf(flaw),
        creator: toolId,
        origin: { type: 'tool', toolId },
        confidence: 'medium',
        visible,
        triage,
      };
    });
  return [...raised, ...manual];
}

interface Times {
  started: number;
  submitted: number;
  reviewed: number;
}

/** A delivered project's findings, with the review that they went through. */
export function pastFindings(
  chance: Chance,
  project: Project,
  eye: number,
  { started, submitted, reviewed }: Times,
): Write[] {
  const {
    pid,
    assignees,
    reviewer: [reviewer = ''],
  } = project;
  const [auditor = ''] = assignees;
  const all = draftsFor(chance, project, eye).map((draft, index): StoredFinding => {
    const isLate = draft.creator === reviewer;
    const created = Math.round(isLate ? reviewed : chance.between(started, submitted)) + index;
    const finding = {
      ...findingDefaults,
      ...draft,
      pid,
      fid: String(created),
      review: {},
      created,
      updated: reviewed,
      rev: 1,
    };
    if (!isReported(finding)) return finding;
    const status = chance.happens(priorityOf(finding.severity) < 3 ? 0.9 : 0.6) ? 'resolved' : 'acknowledged';
    return {
      ...finding,
      status,
      review: { [isLate ? auditor : reviewer]: { status: 'approved', reviewed } },
    };
  });

  const baseline = all.filter((finding) => isReported(finding) && finding.creator !== reviewer);
  const overrated = baseline.filter(({ severity }) => severity === 'medium' && chance.happens(0.2));
  const entry = { pid, type: 'finding' };
  const request = { requestedBy: auditor, requested: submitted };
  const fresh = { pid, rev: 0 };
  const counted = { lastFid: Math.max(0, ...all.map(({ created }) => created)), count: all.length };
  const review = {
    request,
    start: submitted,
    submitted: baseline.map(
      (one) =>
        ({
          fid: one.fid,
          severity: overrated.includes(one) ? 'major' : one.severity,
          time: submitted,
        }) as const,
    ),
  };
  return [
    ...all.map(findings.put),
    counters.change({ ...fresh, ...counted }, {}),
    reviewBaselines.change({ ...fresh, ...review }, {}),
    loggedAt(submitted, {
      ...entry,
      user: auditor,
      action: 'request-review',
      title: countOf(baseline.length, 'finding'),
    }),
    ...overrated.map(({ fid, title }) =>
      loggedAt(reviewed, {
        ...entry,
        fid,
        title,
        user: reviewer,
        action: 'update',
        changes: [{ field: 'severity', prev: 'major', new: 'medium' }],
      }),
    ),
  ];
}
