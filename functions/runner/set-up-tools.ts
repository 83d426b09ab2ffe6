// Sets up the checks' pinned tools in the cache, ahead of their first use. The runner's image is built with it.
import { setUpForge } from '#functions/engines/evm/forge/install.ts';
import { setUpRust } from '#functions/engines/rust/toolchain.ts';
import { libraryContracts } from '#functions/engines/similarity/libraries/bytecode.ts';
import { libraryCorpus } from '#functions/engines/similarity/libraries/tokens.ts';
import { setUpSlither } from '#functions/engines/slither/install.ts';
import { messageOf } from '#shared/domain/common/refusal.ts';

try {
  await setUpSlither(console.log);
  if (process.platform === 'linux') await setUpForge(console.log);
  for (const { warnings } of [await libraryCorpus(console.log), await libraryContracts(console.log)])
    for (const { reason } of warnings) console.warn(reason);
  // Only on request, since it takes a gigabyte and few firms audit Rust on every machine.
  if (process.argv.includes('--rust')) await setUpRust(console.log);
} catch (error) {
  console.error(messageOf(error));
  process.exitCode = 1;
}
