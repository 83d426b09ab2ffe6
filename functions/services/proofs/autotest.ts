import type { Host } from '#functions/integrations/host.ts';
import { autotestRequestsOf } from '#functions/store/autotest-requests.ts';
import { allOf } from '#functions/store/entity.ts';
import type { Project } from '#shared/domain/projects/project.ts';
import { type AutotestRequest, currentRequests, worstFirst } from '#shared/domain/proofs/autotest.ts';

/** A run's requests, with the statuses that auditors have given them since. */
export async function withStatuses<Request extends AutotestRequest>(
  host: Host,
  pid: string,
  requests: Request[],
) {
  const statuses = new Map(
    (await allOf(autotestRequestsOf(host, pid))).map(({ rid, status }) => [rid, status]),
  );
  return requests.map((request) => ({ ...request, status: statuses.get(request.rid) ?? request.status }));
}

/** The published requests on the selected sources, without their Foundry tests. */
export async function reportedRequests(host: Host, project: Project): Promise<AutotestRequest[]> {
  return currentRequests(await allOf(autotestRequestsOf(host, project.pid)), project)
    .filter(({ status }) => status === 'published')
    .sort(worstFirst)
    .map((request) => ({
      ...request,
      counterexamples: request.counterexamples.map((example) => ({ ...example, foundryTest: undefined })),
    }));
}

/** How the activity log names a request. */
export const requestTitle = ({ contract, statement }: AutotestRequest) =>
  `${contract}: ${statement.replaceAll('`', '')}`.slice(0, 200);
