import { handle } from '#functions/middleware/endpoint.ts';
import { isListed, queueCheck, signedVersion } from '#functions/services/deployed/request.ts';
import { logged } from '#functions/store/activity.ts';
import { getFirm } from '#functions/store/auth.ts';
import { commit, retrying } from '#functions/store/commit.ts';
import { deploymentChecks } from '#functions/store/deployed.ts';
import { deployedApi } from '#shared/contracts/deployed.ts';
import { invalid } from '#shared/domain/common/refusal.ts';
import { contractAt, deploymentId } from '#shared/domain/deployed/deployed.ts';
import { rootOf } from '#shared/domain/sources/source.ts';

export const handler = handle(deployedApi.check, async ({ host, user, project, body: { url, version } }) => {
  const { pid } = project;
  const firm = await getFirm(host);
  const contract = contractAt(url, firm.addedChains);
  const id = deploymentId(contract);
  if (!isListed(project, id, firm)) throw invalid("Add this address to the project's deployments first");
  await signedVersion(host, pid, version);

  return retrying(async () => {
    const before = (await deploymentChecks.get(host, { pid, id })) ?? { pid, id, upgrades: [], rev: 0 };
    const draft = { ...before, url, version, sid: rootOf(contract), attempts: 0, isScheduled: false };
    const { check, writes } = queueCheck({ ...draft, error: undefined });
    const entry = { pid, user: user.email, type: 'deployment', action: 'check', title: contract.commit };
    await commit(host, [...writes, logged(entry)]);
    return check;
  });
});
