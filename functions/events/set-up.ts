import { react } from '#functions/middleware/worker.ts';
import { migrate } from '#functions/services/installation/migrate.ts';
import { admitFirstAdmin, firstAdminIn, setUpFirm } from '#functions/services/installation/set-up.ts';

export const handler = react(async (host) => {
  await migrate(host);
  const admin = firstAdminIn(process.env);
  await setUpFirm(host, admin);
  await admitFirstAdmin(host, admin);
});
