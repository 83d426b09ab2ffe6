import type { Host } from '#functions/integrations/host.ts';
import { notAnalysedBy } from '#functions/services/tasks/coverage.ts';
import { newJobs } from '#functions/services/tasks/schedule-checks.ts';
import type { Write } from '#functions/store/commit.ts';
import { allOf } from '#functions/store/entity.ts';
import type { Tracked } from '#functions/store/rounds.ts';
import { readOutput } from '#functions/store/task-output.ts';
import { runsOf } from '#functions/store/tasks.ts';
import { groupBy } from '#shared/domain/common/figures.ts';
import { isRaisedAgain, subjectOf } from '#shared/domain/findings/same-finding.ts';
import type { Recheck, RoundHeader } from '#shared/domain/rounds/round.ts';
import { type Location, splitFile } from '#shared/domain/sources/location.ts';
import { knownSource, rootOf, Source } from '#shared/domain/sources/source.ts';
import type { CheckResults } from '#shared/domain/tasks/check-result.ts';
import { isComplete, isFinished, type Task } from '#shared/domain/tasks/task.ts';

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

/** What it means that a run raised nothing at these places. Code that has left its place may be in any file. */
function silenceOf(task: Task, output: CheckResults, places: Location[]): Omit<Recheck, 'checkId'> {
  const files = places.map(({ file }) => file);
  const [gap] = files.length > 0 ? notAnalysedBy(task, output, files) : (output.notAnalysed ?? []);
  if (gap) return { outcome: 'not-analysed', reason: `${splitFile(gap.file).path}: ${gap.reason}` };
  const undecided = [
    ...(output.modelCheckerResults ?? []).filter(({ verdict }) => verdict === 'inconclusive'),
    ...(output.autotestRequests ?? []).filter(({ outcome }) => outcome === 'untested'),
  ].some(({ location }) => location && files.includes(location.file));
  return { outcome: 'silent', partial: undecided || !isComplete(task) };
}

/** Looks up whether a finding's check raises it on the round's new source, by its newest run there. */
export async function rechecker(host: Host, { pid, to }: RoundHeader, findings: Tracked[]) {
  const tasks = (await tasksOf(host, pid)).filter(ranOn(to));

  async function runOf(checkId: string) {
    const runs = tasks.filter((task) => task.checkId === checkId);
    const succeeded = runs.filter(({ status }) => status === 'STOPPED');
    const task = succeeded.find(({ env }) => !env.CONTRACT) ?? succeeded[0] ?? runs[0];
    const output = task?.status === 'STOPPED' ? await readOutput(host, task) : { findings: [] };
    return [checkId, { task, output, byRule: groupBy(output.findings, ({ rule }) => rule) }] as const;
  }
  const runs = new Map(await Promise.all([...checksBehind(findings)].map(runOf)));

  return ({ raisedBy, locations, candidates }: Tracked): Recheck | undefined => {
    if (!raisedBy) return undefined;
    const { checkId, rule = '', fingerprint, subject } = raisedBy;
    const { task, output, byRule } = runs.get(checkId) ?? {};
    if (!task || !output) return { checkId, outcome: 'not-run' };
    const { tid } = task;
    if (task.status !== 'STOPPED') return { checkId, tid, outcome: isFinished(task) ? 'failed' : 'running' };
    const followed = { rule, locations: [...locations, ...candidates] };
    const fires = byRule
      ?.get(rule)
      ?.some(
        (hit) =>
          hit.fingerprint === fingerprint ||
          isRaisedAgain(followed, hit) ||
          (subject && subjectOf(hit) === subject),
      );
    return { checkId, tid, ...(fires ? { outcome: 'fires' } : silenceOf(task, output, followed.locations)) };
  };
}
