import type { Host } from '#functions/integrations/host.ts';
import { newJobs } from '#functions/services/tasks/schedule-checks.ts';
import type { Write } from '#functions/store/commit.ts';
import { allOf } from '#functions/store/entity.ts';
import type { Tracked } from '#functions/store/rounds.ts';
import { readOutput } from '#functions/store/task-output.ts';
import { runsOf } from '#functions/store/tasks.ts';
import { groupBy } from '#shared/domain/common/figures.ts';
import { isRaisedAgain } from '#shared/domain/findings/same-finding.ts';
import type { Recheck, RoundHeader } from '#shared/domain/rounds/round.ts';
import { knownSource, rootOf, Source } from '#shared/domain/sources/source.ts';
import { isFinished, type Task } from '#shared/domain/tasks/task.ts';

/** Newest first. */
const tasksOf = async (host: Host, pid: string) =>
  (await allOf(runsOf(host, pid, 'task'))).filter((run): run is Task => run.kind === 'task');

const ranOn = (sid: string) => (task: Task) =>
  task.sources.some((source) => rootOf(source) === rootOf(knownSource(sid)));

const checksBehind = (findings: Tracked[]) =>
  new Set(findings.flatMap(({ raisedBy }) => raisedBy?.checkId ?? []));

/** Queues, as they ran before, those checks behind the findings that have yet to run on the new source. */
export async function rerunWrites(host: Host, round: RoundHeader, findings: Tracked[]): Promise<Write[]> {
  const { pid, to, creator } = round;
  const tasks = groupBy(await tasksOf(host, pid), ({ checkId }) => checkId);
  const taskRequests = [...checksBehind(findings)].flatMap((checkId) => {
    const runs = tasks.get(checkId) ?? [];
    const last = runs.find(({ status }) => status === 'STOPPED');
    return last && !runs.some(ranOn(to)) ? { checkId, env: last.env, autoadd: last.autoadd } : [];
  });
  return newJobs({ pid, sources: [Source.parse(to)], taskRequests, creator }).writes;
}

/** Looks up whether a finding's check raises it on the round's new source, by its newest run there. */
export async function rechecker(host: Host, { pid, to }: RoundHeader, findings: Tracked[]) {
  const tasks = (await tasksOf(host, pid)).filter(ranOn(to));

  async function runOf(checkId: string) {
    const runs = tasks.filter((task) => task.checkId === checkId);
    const task = runs.find(({ status }) => status === 'STOPPED') ?? runs[0];
    const raised = task?.status === 'STOPPED' ? (await readOutput(host, task)).findings : [];
    return [checkId, { task, byRule: groupBy(raised, ({ rule }) => rule) }] as const;
  }
  const runs = new Map(await Promise.all([...checksBehind(findings)].map(runOf)));

  return ({ raisedBy, locations, candidates }: Tracked): Recheck | undefined => {
    if (!raisedBy) return undefined;
    const { checkId, rule = '', fingerprint } = raisedBy;
    const { task, byRule } = runs.get(checkId) ?? {};
    if (!task) return { checkId, outcome: 'not-run' };
    const { tid } = task;
    if (task.status !== 'STOPPED') return { checkId, tid, outcome: isFinished(task) ? 'failed' : 'running' };
    const followed = { rule, locations: [...locations, ...candidates] };
    const fires = byRule
      ?.get(rule)
      ?.some((hit) => hit.fingerprint === fingerprint || isRaisedAgain(followed, hit));
    return { checkId, tid, outcome: fires ? 'fires' : 'silent', partial: Boolean(task.results?.warnings) };
  };
}
