import { existsSync } from 'node:fs';
import { cp, readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { fetchPackage } from '#functions/checks/toolchain/npm.ts';
import { projectRoot } from './esbuild.ts';

/** It loads a native binary, so it travels as a package and not in the bundle. */
export const TYPST = '@myriaddreamin/typst-ts-node-compiler';

/** For the architecture that `GrantedFunction` sets. */
const LAMBDA_BINARY = `${TYPST}-linux-x64-gnu`;

/** On a Mac, npm has installed another binary, so Lambda's is fetched. */
async function binaryFolder(installed: string): Promise<string> {
  if (existsSync(join(installed, LAMBDA_BINARY))) return join(installed, LAMBDA_BINARY);
  const { version } = JSON.parse(await readFile(join(installed, TYPST, 'package.json'), 'utf8'));
  return (await fetchPackage({ name: LAMBDA_BINARY, wanted: version, keep: /\.node$/, log: console.error }))
    .folder;
}

/** Adds the compiler and its binary to a Lambda's folder. */
export async function addTypst(folder: string, installed = join(projectRoot, 'node_modules')): Promise<void> {
  const packages = { [TYPST]: join(installed, TYPST), [LAMBDA_BINARY]: await binaryFolder(installed) };
  for (const [name, source] of Object.entries(packages)) {
    await cp(source, join(folder, 'node_modules', name), { recursive: true, dereference: true });
  }
}
