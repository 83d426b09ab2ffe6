import { chmod, mkdir, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { Compiler } from '#functions/engines/solidity/compile/solc.ts';
import { fetchPackage } from '#functions/engines/toolchain/npm.ts';

export const FORGE_VERSION = '1.7.1';

/** The path of forge. On first use it comes from its makers' npm package, of which nothing else is kept. */
export async function setUpForge(log: (line: string) => void): Promise<string> {
  const name = `@foundry-rs/forge-linux-${process.arch === 'arm64' ? 'arm64' : 'amd64'}`;
  const { folder } = await fetchPackage({ name, wanted: FORGE_VERSION, keep: /\/bin\/forge$/, log });
  const forge = join(folder, 'bin/forge');
  await chmod(forge, 0o755);
  return forge;
}

/** It stands alone, since the sandbox shows nothing of Assay. Forge sends every file, so nothing is read on demand. */
const PIPE_THROUGH_SOLC = `const solc = require(process.argv[2]);
const entry = solc._solidity_compile ? 'solidity_compile' : 'compileStandard';
const compile = solc.cwrap(entry, 'string', ['string', 'number', 'number']);
process.stdout.write(compile(require('node:fs').readFileSync(0, 'utf8'), 0, 0));
`;

const quoted = (word: string) => `'${word.replaceAll("'", `'\\''`)}'`;

/** Puts npm's compilers where forge looks for native ones, under a home folder. Offline, it chooses among these. */
export async function lendCompilers(home: string, compilers: Compiler[]): Promise<void> {
  const pipe = join(home, 'solc.cjs');
  await writeFile(pipe, PIPE_THROUGH_SOLC);
  for (const { version, path } of compilers) {
    const folder = join(home, '.svm', version);
    const script = `#!/bin/sh
[ "$1" = --version ] && exec echo 'Version: ${version}+commit.00000000.Linux.g++'
exec ${[process.execPath, pipe, path].map(quoted).join(' ')}
`;
    await mkdir(folder, { recursive: true });
    await writeFile(join(folder, `solc-${version}`), script, { mode: 0o755 });
  }
}
