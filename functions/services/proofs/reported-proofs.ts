import type { Host } from '#functions/integrations/host.ts';
import { allOf } from '#functions/store/entity.ts';
import { fvResultsOf } from '#functions/store/fv-results.ts';
import type { Project } from '#shared/domain/projects/project.ts';
import { isCurrent, type ReportedProof, withVerdicts } from '#shared/domain/proofs/fv-result.ts';
import type { ScopeFile } from '#shared/domain/sources/scope.ts';

/** The visible results on the selected sources, less those in files that are out of scope. */
export async function reportedProofs(
  host: Host,
  project: Project,
  scope: readonly Pick<ScopeFile, 'id' | 'selected'>[],
): Promise<ReportedProof[]> {
  const excluded = new Set(scope.flatMap(({ id, selected }) => (selected ? [] : id)));
  return withVerdicts(await allOf(fvResultsOf(host, project.pid)))
    .filter(
      (result) => result.visible && isCurrent(result, project) && !excluded.has(result.location?.file ?? ''),
    )
    .map((result) => ({
      ...result,
      counterexample: result.counterexample && { ...result.counterexample, foundryTest: undefined },
    }));
}
