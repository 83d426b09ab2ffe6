import type { Host } from '#functions/integrations/host.ts';
import { allOf } from '#functions/store/entity.ts';
import { readOutput } from '#functions/store/task-output.ts';
import { runsOf } from '#functions/store/tasks.ts';
import { checkIds, checks, filesFor, suits } from '#shared/catalogue/checks.ts';
import { splitFile } from '#shared/domain/sources/location.ts';
import type { ScopeFile } from '#shared/domain/sources/scope.ts';
import { rootOf } from '#shared/domain/sources/source.ts';
import type { NotAnalysed } from '#shared/domain/tasks/check-result.ts';
import {
  type CheckStanding,
  causeOfGap,
  coverageOf,
  notAnalysedAmong,
  type Reach,
} from '#shared/domain/tasks/coverage.ts';
import { isFinished, type Task } from '#shared/domain/tasks/task.ts';

/** Those of `files` for which a run doesn't answer. One that was asked about one contract answers for no whole file. */
export function notAnalysedBy({ env }: Task, { targets, warnings = [] }: Reach, files: readonly string[]) {
  const narrowed = { gap: 'part', reason: `The run was limited to the contract ${env.CONTRACT}.` } as const;
  return notAnalysedAmong(files, { targets, warnings: env.CONTRACT ? [...warnings, narrowed] : warnings });
}

const filesUnder = ({ sources }: Task, files: Iterable<string>) => {
  const roots = new Set<string | undefined>(sources.map(rootOf));
  return [...files].filter((file) => roots.has(splitFile(file).root));
};

const withCause = (gap: NotAnalysed) => ({ ...gap, cause: causeOfGap(gap.reason) });

/** A source never changes, so a file is analysed once any run has read it. `runs` are newest first. */
async function standingOf(host: Host, runs: Task[], files: string[]): Promise<CheckStanding | undefined> {
  const relevant = runs.filter((task) => filesUnder(task, files).length > 0);
  const succeeded = relevant.filter(({ status }) => status === 'STOPPED');
  const shown = succeeded[0] ?? relevant[0];
  if (!shown) return undefined;

  const open = new Map<string, NotAnalysed | undefined>(files.map((file) => [file, undefined]));
  for (const task of succeeded) {
    const asked = filesUnder(task, open.keys());
    if (asked.length === 0) continue;
    const gaps = notAnalysedBy(task, await readOutput(host, task), asked);
    const missed = new Map(gaps.map((gap) => [gap.file, gap]));
    for (const file of asked) {
      const gap = missed.get(file);
      if (!gap) open.delete(file);
      else if (!open.get(file) || (gap.inPart && !open.get(file)?.inPart)) open.set(file, gap);
    }
  }
  const notAnalysed = [...open].map(([file, gap]) =>
    withCause(gap ?? { file, reason: 'No run of this check on its source has succeeded.' }),
  );
  const state =
    notAnalysed.length === 0
      ? 'done'
      : !relevant.every(isFinished)
        ? 'running'
        : succeeded.length > 0
          ? 'incomplete'
          : 'failed';
  const { checkId, tid } = shown;
  return { checkId, tid, state, coverage: coverageOf(files.length, notAnalysed), notAnalysed };
}

const flawChecks = checkIds.filter((id) => checks[id].outputs.includes('findings'));

/** The files in scope that are in no check's standing, so that a row of "Done" would otherwise seem to cover them. */
function uncheckedBeside(standings: CheckStanding[], scope: readonly ScopeFile[]): CheckStanding[] {
  const answered = new Set(standings.flatMap(({ checkId }) => filesFor(checkId, scope)));
  const selected = scope.filter((file) => file.selected);
  const notAnalysed = selected.flatMap(({ id: file, language = '' }) => {
    if (answered.has(file)) return [];
    if (!flawChecks.some((id) => suits(id, [language])))
      return withCause({ file, reason: `No check reads ${language}.` });
    // Until some check has been started, nothing claims to have read it.
    return standings.length > 0 ? withCause({ file, reason: 'No check has been started on it.' }) : [];
  });
  const coverage = coverageOf(selected.length, notAnalysed);
  return notAnalysed.length > 0 ? [{ checkId: '', state: 'unchecked', coverage, notAnalysed }] : [];
}

/** How much of today's scope each check that looks for flaws has read. One that was never started on it is left out. */
export async function checkStandings(host: Host, pid: string, scope: readonly ScopeFile[]) {
  const tasks = (await allOf(runsOf(host, pid, 'task'))).filter((run) => run.kind === 'task');
  const standings = flawChecks.map((id) =>
    standingOf(
      host,
      tasks.filter(({ checkId }) => checkId === id),
      filesFor(id, scope),
    ),
  );
  const started = (await Promise.all(standings)).filter((standing) => standing !== undefined);
  return [...started, ...uncheckedBeside(started, scope)];
}
