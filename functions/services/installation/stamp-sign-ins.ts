import type { Host } from '#functions/integrations/host.ts';
import { allUsers, signIns } from '#functions/store/auth.ts';

/** Format 1 did not note sign-ins. The 30 days of everyone's API tokens start at the upgrade, so that none stops at once. */
export async function stampSignIns(host: Host): Promise<void> {
  const everyone = await allUsers(host);
  await signIns.addMissing(
    host,
    everyone.map(({ email }) => ({ email, time: Date.now() })),
  );
}
