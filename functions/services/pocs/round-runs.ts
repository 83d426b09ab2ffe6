import type { Host } from '#functions/integrations/host.ts';
import { newJobs } from '#functions/services/tasks/schedule-checks.ts';
import type { Write } from '#functions/store/commit.ts';
import { allOf } from '#functions/store/entity.ts';
import { filesOf } from '#functions/store/packs.ts';
import { runsOf } from '#functions/store/tasks.ts';
import type { StoredFinding } from '#shared/domain/findings/finding.ts';
import { hasLiveProof, POC_CHECK } from '#shared/domain/pocs/poc.ts';
import { SUITE_CHECK } from '#shared/domain/pocs/suite.ts';
import type { RoundHeader } from '#shared/domain/rounds/round.ts';
import { splitFile } from '#shared/domain/sources/location.ts';
import { rootOf, Source } from '#shared/domain/sources/source.ts';
import type { TaskRequest } from '#shared/domain/tasks/task.ts';

/** As many fids as a parameter can hold. */
const MAX_FIDS = 100;

/**
 * Queues the proofs and the client's tests on a round's new source. What has never run on the old one runs there
 * too, since a proof that fails on the fix means nothing unless it passed before.
 */
export async function forgeRunsFor(
  host: Host,
  round: RoundHeader,
  findings: StoredFinding[],
): Promise<Write[]> {
  const { pid, creator } = round;
  const [from, to] = [Source.parse(round.from), Source.parse(round.to)];
  const proved = findings.filter(hasLiveProof);
  const unrun = proved.filter(
    ({ pocRuns = [], locations }) =>
      pocRuns.length === 0 &&
      (locations.length === 0 || locations.some(({ file }) => splitFile(file).root === rootOf(from))),
  );
  const paths = [...((await filesOf(host, rootOf(from)))?.keys() ?? [])];
  const hasSuite = paths.some((path) => path.endsWith('.t.sol') && !/(^|\/)(lib|node_modules)\//.test(path));
  const suiteRuns = (await allOf(runsOf(host, pid, 'task'))).filter(
    (run) => run.kind === 'task' && run.checkId === SUITE_CHECK && run.status !== 'FAILED',
  );
  const suiteOn = (source: Source, COVERAGE: string): TaskRequest[] => {
    const hasRun = suiteRuns.some(({ sources }) => sources.some((one) => rootOf(one) === rootOf(source)));
    return hasSuite && !hasRun ? [{ checkId: SUITE_CHECK, env: { COVERAGE } }] : [];
  };
  const FINDINGS = unrun
    .slice(0, MAX_FIDS)
    .map(({ fid }) => fid)
    .join();
  const queue = (source: Source, taskRequests: TaskRequest[]) =>
    newJobs({ pid, sources: [source], taskRequests, creator }).writes;
  return [
    ...queue(to, [...(proved.length > 0 ? [{ checkId: POC_CHECK }] : []), ...suiteOn(to, 'on')]),
    ...queue(from, [
      ...(FINDINGS ? [{ checkId: POC_CHECK, env: { FINDINGS } }] : []),
      ...suiteOn(from, 'off'),
    ]),
  ];
}
