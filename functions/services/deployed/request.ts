import { randomUUID } from 'node:crypto';
import type { Host } from '#functions/integrations/host.ts';
import { deploymentChecks, type StoredCheck } from '#functions/store/deployed.ts';
import { enqueue } from '#functions/store/outbox.ts';
import { getVersion, type StoredVersion, versionsOf } from '#functions/store/reports.ts';
import { conflict } from '#shared/domain/common/refusal.ts';
import { deploymentIdOf, RECHECK_HOURS } from '#shared/domain/deployed/deployed.ts';
import type { Firm } from '#shared/domain/people/firm.ts';
import type { Project } from '#shared/domain/projects/project.ts';

export const nextDue = () => Date.now() + RECHECK_HOURS * 3_600_000;

export const isListed = ({ deployments }: Project, id: string, { addedChains }: Firm) =>
  deployments.some(({ url }) => deploymentIdOf(url, addedChains) === id);

/** Saves `draft` as queued, with its one live message. The next run is booked now, so a lost one heals. */
export function queueCheck(draft: Omit<StoredCheck, 'status' | 'ticket'>, delaySeconds = 0) {
  const ticket = randomUUID();
  const check: StoredCheck = { ...draft, status: 'queued', ticket, due: nextDue(), rev: draft.rev + 1 };
  const order = { pid: check.pid, id: check.id, ticket };
  return { check, writes: [deploymentChecks.save(check), enqueue('deployed', order, delaySeconds)] };
}

/** The version with this number, or else the newest that is signed. */
export async function signedVersion(host: Host, pid: string, number?: number): Promise<StoredVersion> {
  if (number !== undefined) {
    const version = await getVersion(host, pid, number);
    if (version.signOff !== 'signedoff') throw conflict(`Version ${number} is not signed off`);
    return version;
  }
  for await (const { record } of versionsOf(host, pid)())
    if (record.signOff === 'signedoff' && !record.editionOf) return record;
  throw conflict('No version of the report is signed off yet, so there is nothing to compare with');
}
