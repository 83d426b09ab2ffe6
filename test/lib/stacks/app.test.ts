import { mkdir, mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, expect, it } from 'vitest';
import { synthesize } from '#lib/stacks/app.ts';
import { bundleSuite } from './bundle-suite.ts';
import { journeySuite } from './journey-suite.ts';
import { policySuite } from './policy-suite.ts';
import { templateSuite } from './template-suite.ts';

// Outside the checkout, so that a bundle can't lean on its node_modules.
const scratch = await mkdtemp(join(tmpdir(), 'assay-'));
afterAll(() => rm(scratch, { recursive: true }));

const web = join(scratch, 'web');
await mkdir(join(web, 'assets'), { recursive: true });
for (const file of ['index.html', 'favicon.svg', 'assets/app-1234.js'])
  await writeFile(join(web, file), file);

// Synthesis is slow, so the suites share one, and with it this file.
const options = { context: { stage: 'trial' }, outdir: join(scratch, 'cdk.out'), web };
const assembly = await synthesize(options);

templateSuite(assembly);
policySuite(assembly);
bundleSuite(assembly);
journeySuite(assembly);

it('says how to build the web app when it is missing', async () => {
  await expect(synthesize({ ...options, web: join(scratch, 'none') })).rejects.toThrow('Run "npm run build"');
});

it('refuses a stage that would not fit into names', async () => {
  await expect(synthesize({ ...options, context: { stage: 'My Stage' } })).rejects.toThrow(
    '"My Stage" can\'t be the stage',
  );
});
