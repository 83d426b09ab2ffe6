import { react } from '#functions/middleware/worker.ts';
import { migrate } from '#functions/services/migrate.ts';
import { firstAdminIn, setUpFirm } from '#functions/services/set-up.ts';

export const handler = react(async (host) => {
  await migrate(host);
  await setUpFirm(host, firstAdminIn(process.env));
});
