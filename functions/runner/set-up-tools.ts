// Sets up the checks' pinned tools in the cache, ahead of their first use. The runner's image is built with it.
import { setUpSlither } from '#functions/checks/slither/install.ts';
import { messageOf } from '#shared/domain/refusal.ts';

try {
  await setUpSlither(console.log);
} catch (error) {
  console.error(messageOf(error));
  process.exitCode = 1;
}
