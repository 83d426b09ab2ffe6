import type { Host } from '#functions/integrations/host.ts';
import { checkIds } from '#shared/catalogue/checks.ts';
import { firmApi } from '#shared/contracts/people.ts';
import { statsApi } from '#shared/contracts/stats.ts';
import { seedAudit } from './audit.ts';
import { presentClients, seedClients } from './clients.ts';
import { seedDeployed } from './deployed.ts';
import { seedIncident, seedLibrary, seedOtherAudits, seedPentest } from './engagements.ts';
import { seedFixReview } from './fix-review.ts';
import { seedHistory } from './history/seed.ts';
import { seedMemory } from './memory.ts';
import { seedPeople, signInAll } from './people.ts';
import { seedProofsOfConcept } from './proofs-of-concept.ts';
import { seedQuotes, seedQuoteWithCode } from './quotes.ts';
import { seedTokenAudit } from './token-audit.ts';

/**
 * Fills a new firm through its own API, so that the demo holds only what users could have made.
 * With `pastIn`, the firm's host, it gets a year of history too.
 */
export async function seedDemoFirm(origin: string, pastIn?: Host): Promise<void> {
  await seedPeople(origin);
  const staff = await signInAll(origin);
  await seedClients(staff, presentClients);
  if (pastIn) await seedHistory(pastIn, staff);
  const template = await seedLibrary(staff);
  await seedOtherAudits(staff);
  await seedIncident(staff);
  await seedPentest(staff);

  // The demo picks its own checks: a first start shouldn't set off the download of Slither.
  await staff.admin.call(firmApi.update, { body: { pausedChecks: checkIds } });
  if (pastIn) await seedMemory(staff);
  if (pastIn) await seedDeployed(pastIn, staff);
  await seedAudit(staff, template);
  if (pastIn) await seedTokenAudit(staff);
  if (pastIn) await seedFixReview(staff);
  if (pastIn) await seedProofsOfConcept(staff);
  await seedQuotes(staff, pastIn);
  if (pastIn) await seedQuoteWithCode(staff);
  await staff.admin.call(firmApi.update, { body: { pausedChecks: [] } });
  // Last, so that it runs behind the start and doesn't hold it up.
  if (pastIn) await staff.admin.call(statsApi.rebuild);
}
