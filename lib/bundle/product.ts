import { createHash } from 'node:crypto';
import { readdir, readFile, rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { build as esbuild } from 'esbuild';
import { programs } from '#functions/programs.ts';
import { copyAssets } from './assets.ts';
import { projectRoot } from './esbuild.ts';

const dist = join(projectRoot, 'dist');
const stampFile = join(dist, 'built-from');

const SOURCE_FOLDERS = ['bin', 'lib', 'functions', 'shared', 'web'];
const SOURCE_FILES = ['package.json', 'package-lock.json', 'vite.config.ts'];

async function sourceHash(): Promise<string> {
  const files = SOURCE_FILES.map((file) => join(projectRoot, file));
  for (const folder of SOURCE_FOLDERS) {
    const entries = await readdir(join(projectRoot, folder), { recursive: true, withFileTypes: true });
    files.push(
      ...entries.filter((entry) => entry.isFile()).map((entry) => join(entry.parentPath, entry.name)),
    );
  }
  const hash = createHash('sha256');
  for (const file of files.sort()) hash.update(file).update(await readFile(file));
  return hash.digest('hex');
}

/** Whether `dist` was built from the sources as they are now. */
export const isBuilt = async () =>
  (await readFile(stampFile, 'utf8').catch(() => '')) === (await sourceHash());

/** Builds `dist`: the programs, the files that they read, and the web bundle. */
export async function buildProduct(): Promise<void> {
  const hash = await sourceHash();
  await rm(dist, { recursive: true, force: true });
  // Shared chunks sit beside the programs, which find each other and their assets by their own folder.
  await esbuild({
    absWorkingDir: projectRoot,
    entryPoints: { ...programs },
    outdir: dist,
    bundle: true,
    splitting: true,
    packages: 'external',
    platform: 'node',
    format: 'esm',
    target: 'node20',
    logLevel: 'warning',
  });
  await copyAssets(dist);
  const vite = await import('vite');
  await vite.build({ configFile: join(projectRoot, 'vite.config.ts'), logLevel: 'warn' });
  await writeFile(stampFile, hash);
}
