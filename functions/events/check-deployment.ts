import { compare, outcomeOf } from '#functions/engines/deployed/comparison.ts';
import type { Host } from '#functions/integrations/host.ts';
import { Unavailable } from '#functions/integrations/outside.ts';
import { MAX_DELAY_SECONDS } from '#functions/integrations/queues.ts';
import { consume } from '#functions/middleware/worker.ts';
import { auditedParts } from '#functions/services/deployed/audited.ts';
import { type OnChain, readOnChain } from '#functions/services/deployed/on-chain.ts';
import { queueCheck, signedVersion } from '#functions/services/deployed/request.ts';
import { upgradeWrites } from '#functions/services/deployed/upgrades.ts';
import { explorersFor } from '#functions/services/sources/fetching/explorers.ts';
import { commit, retrying, type Write } from '#functions/store/commit.ts';
import { comparisons, deploymentChecks, type StoredCheck } from '#functions/store/deployed.ts';
import { exists, projects } from '#functions/store/projects.ts';
import type { Message } from '#shared/contracts/messages.ts';
import { workers } from '#shared/contracts/workers.ts';
import { isSame } from '#shared/domain/common/merge.ts';
import { invalid, Refusal } from '#shared/domain/common/refusal.ts';
import { type Comparison, isUnderWay } from '#shared/domain/deployed/deployed.ts';
import type { Project } from '#shared/domain/projects/project.ts';
import { knownSource } from '#shared/domain/sources/source.ts';

const MAX_ATTEMPTS = 3;
const MAX_UPGRADES = 20;

type Order = Message<'deployed'>;
type Step = (check: StoredCheck, project: Project) => Write[];

/** Commits what `step` makes of the check, and resolves to it, unless the order has been overtaken. */
const advance = (host: Host, order: Order, step: Step) =>
  retrying(async () => {
    const [check, project] = await Promise.all([
      deploymentChecks.get(host, order),
      projects.get(host, order),
    ]);
    if (check?.ticket !== order.ticket || !isUnderWay(check) || !exists(project)) return undefined;
    await commit(host, [...step(check, project), projects.unchanged(project)]);
    return check;
  });

const changed =
  (changes: Partial<StoredCheck>): Step =>
  (check) => [deploymentChecks.save({ ...check, ...changes, rev: check.rev + 1 })];

const postponed =
  ({ message: error, waitSeconds }: Unavailable): Step =>
  (check, project) => {
    const wait = waitSeconds ?? 3 ** check.attempts;
    // What is left is for the schedule.
    if (check.attempts + 1 === MAX_ATTEMPTS || wait > MAX_DELAY_SECONDS)
      return changed({ status: 'failed', error })(check, project);
    return queueCheck({ ...check, error, attempts: check.attempts + 1 }, wait).writes;
  };

type Result = { comparison: Comparison; version: number } | { error: string };

/** A refusal is a result too, since an upgrade must be told even when its code can't be compared. */
async function resultOf(host: Host, check: StoredCheck, { contracts }: OnChain): Promise<Result> {
  try {
    const header = await signedVersion(host, check.pid, check.version);
    const libraries = async () => (await import('#functions/engines/deployed/libraries.ts')).libraryPrints();
    const comparison = await compare(contracts, await auditedParts(host, header), libraries);
    return { comparison, version: header.version };
  } catch (error) {
    if (error instanceof Refusal) return { error: error.message };
    throw error;
  }
}

const settled =
  (onChain: OnChain, result: Result): Step =>
  (before, project) => {
    const { pid, id, implementations: from = [] } = before;
    const isHearsay = onChain.contracts.some((contract) => contract.isHearsay);
    const isWitnessed = before.isWitnessed || (!isHearsay && onChain.implementations.length > 0);
    // A record that lags behind what the chain has said would pass for a downgrade.
    const implementations = isHearsay && isWitnessed ? from : onChain.implementations;
    const isUpgrade = from.length > 0 && implementations.length > 0 && !isSame(from, implementations);
    const upgrade = isUpgrade ? [{ from, to: implementations, seen: Date.now() }] : [];
    const check: StoredCheck = {
      ...before,
      ...('error' in result
        ? { status: 'failed', error: result.error, outcome: undefined }
        : { status: 'done', error: undefined, outcome: outcomeOf(result.comparison, result.version) }),
      implementations,
      isWitnessed,
      upgrades: [...upgrade, ...before.upgrades].slice(0, MAX_UPGRADES),
      rev: before.rev + 1,
    };
    return [
      deploymentChecks.save(check),
      'error' in result ? comparisons.remove(check) : comparisons.put({ ...result.comparison, pid, id }),
      ...upgrade.flatMap((seen) => upgradeWrites(project, check, seen)),
    ];
  };

export const handler = consume(workers.checkDeployment, {
  async work(host, order) {
    const check = await advance(host, order, changed({ status: 'checking' }));
    if (!check) return;
    try {
      const source = knownSource(check.sid);
      const explorers = await explorersFor(host, source, 'Ask the client to verify it');
      const onChain = await readOnChain(explorers, source.commit);
      if (!onChain) throw invalid(explorers.unverified(source.commit));
      // Forgetting the implementation would hide the next upgrade, so only a person may accept its loss.
      if (check.isScheduled && check.implementations?.length && onChain.implementations.length === 0)
        throw new Unavailable('The explorer no longer names an implementation behind this proxy');
      const [unread] = onChain.unverified;
      const result = unread
        ? { error: `The implementation can't be read. ${explorers.unverified(unread)}` }
        : await resultOf(host, check, onChain);
      await advance(host, order, settled(onChain, result));
    } catch (error) {
      if (!(error instanceof Unavailable)) throw error;
      await advance(host, order, postponed(error));
    }
  },

  async giveUp(host, order, cause) {
    await advance(host, order, changed({ status: 'failed', error: cause }));
  },
});
