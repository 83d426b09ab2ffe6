import { existsSync } from 'node:fs';
import { cp, readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { fetchPackage } from '#functions/engines/toolchain/npm.ts';
import { projectRoot } from './esbuild.ts';

const TYPST = '@myriaddreamin/typst-ts-node-compiler';

/** Each one's binaries for the architecture that `GrantedFunction` sets. */
const lambdaBinaries = {
  [TYPST]: [`${TYPST}-linux-x64-gnu`],
  sharp: ['@img/sharp-linux-x64', '@img/sharp-libvips-linux-x64'],
};

/** These load native binaries, so they travel as packages and not in the bundle. */
export const nativePackages = Object.keys(lambdaBinaries);

/** Adds them, with their dependencies and binaries, to a Lambda's folder. */
export async function addNativePackages(
  folder: string,
  installed = join(projectRoot, 'node_modules'),
): Promise<void> {
  const add = (name: string, source: string) =>
    cp(source, join(folder, 'node_modules', name), { recursive: true, dereference: true });

  for (const [name, binaries] of Object.entries(lambdaBinaries)) {
    const { dependencies = {}, optionalDependencies } = JSON.parse(
      await readFile(join(installed, name, 'package.json'), 'utf8'),
    );
    for (const needed of [name, ...Object.keys(dependencies), ...binaries]) {
      const here = join(installed, needed);
      // On a Mac, npm has installed other binaries, so Lambda's are fetched.
      const wanted = optionalDependencies[needed] ?? dependencies[needed];
      await add(
        needed,
        existsSync(here)
          ? here
          : (await fetchPackage({ name: needed, wanted, keep: /./, log: console.error })).folder,
      );
    }
  }
}
