import type { Host } from '#functions/integrations/host.ts';
import { withMembersResolved } from '#functions/services/projects/save-project.ts';
import type { Write } from '#functions/store/commit.ts';
import { enqueue } from '#functions/store/outbox.ts';
import { relist } from '#functions/store/project-lists.ts';
import { projects } from '#functions/store/projects.ts';
import { addressOf } from '#lib/demo/people.ts';
import { transitionEntry } from '#shared/domain/activity/activity.ts';
import { countOf } from '#shared/domain/common/format.ts';
import { addDays } from '#shared/domain/overview/days-off.ts';
import { daysWithin } from '#shared/domain/overview/workload.ts';
import type { Project } from '#shared/domain/projects/project.ts';
import { withStatus } from '#shared/domain/projects/project-rules.ts';
import type { Quote } from '#shared/domain/quotes/quote.ts';
import { projectFrom } from '#shared/domain/quotes/quote-rules.ts';
import type { Chance } from './chance.ts';
import { pastFindings } from './findings.ts';
import { loggedAt, on } from './past.ts';

/** The contracts as a list, with lines that add up to `loc`. */
function scopeOf(contracts: string[], loc: number): string {
  const shares = (contracts.length * (contracts.length + 1)) / 2;
  const smaller = contracts
    .slice(1)
    .map((_, index) => Math.round((loc * (contracts.length - 1 - index)) / shares));
  const lines = [smaller.reduce((rest, part) => rest - part, loc), ...smaller];
  return contracts
    .map((name, index) => `- \`src/${name}.sol\`, ${countOf(lines[index] ?? 0, 'line')}`)
    .join('\n');
}

/** A long visit from each auditor on every working day, and the reviewer's on the last. */
function pageTime(chance: Chance, project: Project): Write[] {
  const {
    pid,
    schedule: [first = '', last = ''],
  } = project;
  const visit = (user: string, day: string, tab: string) =>
    loggedAt(on(day, 7), {
      ...{ pid, user, type: 'page', action: 'view', title: '', pushed: true },
      page: `/project/${pid}/${tab}`,
      duration: Math.round(chance.between(2.5, 5.5) * 3600),
    });
  const visits = project.reviewer.map((user) => visit(user, last, 'findings'));
  for (let day = first; day <= last; day = addDays(day, 1)) {
    const tab = day === last ? 'report' : chance.happens(0.7) ? 'code' : 'findings';
    if (daysWithin({ ...project, booked: true }, new Set(), day, day) > 0)
      visits.push(...project.assignees.map((user) => visit(user, day, tab)));
  }
  return visits;
}

interface Work {
  contracts: string[];
  days: number;
  eye: number;
}

/** The project that a won quote became. One whose schedule is past was delivered a week after its last day. */
export async function pastProject(
  host: Host,
  chance: Chance,
  quote: Quote,
  { contracts, days, eye }: Work,
): Promise<Write[]> {
  const [first = '', last = ''] = quote.schedule;
  const [bd, auditor = bd] = [addressOf('bd'), quote.assignees[0]];
  let project = await withMembersResolved(host, {
    ...projectFrom(quote, quote.convertedTo ?? '', bd),
    ...{ days, loc: quote.loc, created: quote.updated, reviewer: [addressOf('reviewer')] },
    ...{ platform: ['ethereum'], language: ['Solidity'], methodology: ['Manual Review', 'Static Analysis'] },
    scope: scopeOf(contracts, quote.loc),
  });
  const entry = { pid: project.pid, type: 'project', title: project.name };
  const log = [loggedAt(project.created, { ...entry, user: bd, action: 'create' })];
  if (on(first) > Date.now()) return [projects.put(project), ...relist(undefined, project), ...log];

  project.notes = "Brought over from the firm's earlier records, without its code and report files.";
  const steps = [
    ['ongoing', on(first)],
    ['pending', on(last, 8)],
    ['remediating', on(addDays(last, 4), 2)],
    ['delivered', on(addDays(last, 7), 5)],
  ] as const;
  for (const [status, time] of steps) {
    const changes = [{ field: 'status', prev: project.status, new: status }];
    log.push(
      loggedAt(time, {
        ...entry,
        user: auditor,
        action: 'update',
        changes,
        ...transitionEntry('status', project.status, status),
      }),
    );
    project = { ...withStatus(project, status, time), updated: time };
  }
  return [
    projects.put(project),
    ...relist(undefined, project),
    ...log,
    ...pastFindings(chance, project, eye, {
      started: on(first, 1),
      submitted: on(last, 1),
      reviewed: on(last, 6),
    }),
    ...pageTime(chance, project),
    enqueue('search', { pid: project.pid }),
  ];
}
