import { copyFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { build } from 'esbuild';
import { programs } from '#functions/programs.ts';
import { nodeBundle, projectRoot } from './esbuild.ts';

/** Makes `folder` the Docker context of the runner's image: the Dockerfile, and bundles that need no install. */
export async function stageRunnerImage(folder: string): Promise<void> {
  const { assay: _, renderer: __, ...entryPoints } = programs;
  await build({ ...nodeBundle, entryPoints, outdir: folder });
  await writeFile(join(folder, 'package.json'), '{ "type": "module" }\n');
  await copyFile(join(projectRoot, 'functions/runner/Dockerfile'), join(folder, 'Dockerfile'));
}
