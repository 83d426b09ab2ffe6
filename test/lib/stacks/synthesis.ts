import { mkdir, mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll } from 'vitest';
import { readDeployment } from '#lib/stacks/deployment.ts';

export const deployment = { ...readDeployment('deployment.example.json', 'dev'), stage: 'trial' };

/** Options for `synthesize`, outside the checkout, so that a bundle can't lean on its node_modules. */
export async function scratchOptions() {
  const scratch = await mkdtemp(join(tmpdir(), 'assay-'));
  afterAll(() => rm(scratch, { recursive: true }));
  const web = join(scratch, 'web');
  await mkdir(join(web, 'assets'), { recursive: true });
  for (const file of ['index.html', 'favicon.svg', 'assets/app-1234.js'])
    await writeFile(join(web, file), file);
  return { deployment, outdir: join(scratch, 'cdk.out'), web };
}
