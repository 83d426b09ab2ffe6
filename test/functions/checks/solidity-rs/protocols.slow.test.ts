import { readdirSync } from 'node:fs';
import { expect, it } from 'vitest';
import { solidityRs } from '#functions/checks/solidity-rs/index.ts';
import { compileSolidity } from '#functions/engines/solidity/compile/compile.ts';
import { fetchPackage } from '#functions/engines/toolchain/npm.ts';
import { digestOf } from '#test/support/golden.ts';

const log = () => {};

// These have been audited many times, so a new line in a golden file is most likely noise. `vitest -u` accepts it.
it.each([
  ['@openzeppelin/contracts', '4.9.6'],
  ['@uniswap/v2-core', '1.0.1'],
  ['@uniswap/v3-core', '1.0.1'],
  ['solmate', '6.2.0'],
])('raises on %s %s only what has been looked at', async (name, wanted) => {
  const { folder: root } = await fetchPackage({ name, wanted, keep: /\.sol$/, log });
  const files = readdirSync(root, { recursive: true }).filter(
    (file) => file.endsWith('.sol') && !/(^|\/)test\//.test(file),
  );
  const compilation = await compileSolidity({ root, files, alsoAnalyse: files, env: {}, log });
  const { findings } = await solidityRs({ compilation: async () => compilation, log });
  await expect(digestOf(findings)).toMatchFileSnapshot(
    `golden/${name.replace('@', '').replace('/', '-')}.txt`,
  );
});
