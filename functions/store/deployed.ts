import type { Host } from '#functions/integrations/host.ts';
import type { Comparison, DeploymentCheck } from '#shared/domain/deployed/deployed.ts';
import { entity } from './entity.ts';
import { projectPartition } from './partitions.ts';
import { hashOf, sortable } from './rows.ts';

export interface StoredCheck extends DeploymentCheck {
  /** The contract, as a source id. Nothing is stored under it: each check asks the explorer afresh. */
  sid: string;
  /** Only the message with this ticket counts. */
  ticket: string;
  /** How often this run has found the explorer unavailable. */
  attempts: number;
  isScheduled: boolean;
  /** Its `implementations` were read from the chain, and not taken from Etherscan's record. */
  isWitnessed?: boolean;
}

export const deploymentChecks = entity<StoredCheck, 'pid' | 'id'>({
  table: 'projects-reports',
  key: ({ pid, id }) => ({ pk: projectPartition(pid), sk: `deployed#${hashOf(id)}` }),
  indexes: ({ pid, id, due }) => ({
    gsi1: due === undefined ? undefined : { pk: 'watched', sk: `${sortable(due)}#${pid}#${id}` },
  }),
});

export const deploymentChecksOf = (host: Host, pid: string) =>
  deploymentChecks.list(host, { pk: projectPartition(pid), prefix: 'deployed#' });

/** The whole firm's, soonest first. */
export const checksByDue = (host: Host) => deploymentChecks.list(host, { pk: 'watched', index: 'gsi1' });

/** Apart from its check, which is read and written far more often. */
export const comparisons = entity<Comparison & { pid: string; id: string }, 'pid' | 'id'>({
  table: 'projects-reports',
  key: ({ pid, id }) => ({ pk: projectPartition(pid), sk: `comparison#${hashOf(id)}` }),
});
