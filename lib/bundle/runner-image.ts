import { copyFile, cp, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { build } from 'esbuild';
import { programs } from '#functions/programs.ts';
import { nodeBundle, projectRoot } from './esbuild.ts';

/** Z3 starts its threads from its own script, and finds its WebAssembly beside that, so it can't be bundled. */
const Z3_PACKAGES = ['z3-solver', 'async-mutex', 'tslib'];

/** Makes `folder` the Docker context of the runner's image: the Dockerfile, and bundles that need no install. */
export async function stageRunnerImage(folder: string): Promise<void> {
  const { assay: _, renderer: __, reader: ___, ...entryPoints } = programs;
  await build({ ...nodeBundle, entryPoints, outdir: folder, external: ['z3-solver'] });
  for (const name of Z3_PACKAGES)
    await cp(join(projectRoot, 'node_modules', name), join(folder, 'node_modules', name), {
      recursive: true,
      dereference: true,
    });
  await writeFile(join(folder, 'package.json'), '{ "type": "module" }\n');
  await copyFile(join(projectRoot, 'functions/runner/Dockerfile'), join(folder, 'Dockerfile'));
}
