import { expect, it } from 'vitest';
import { synthesize } from '#lib/stacks/app.ts';
import { bundleSuite } from './bundle-suite.ts';
import { operationsSuite } from './operations-suite.ts';
import { policySuite } from './policy-suite.ts';
import { scratchOptions } from './synthesis.ts';
import { templateSuite } from './template-suite.ts';

// Synthesis is slow, so the suites share one, and with it this file. It fails on any breach of cdk-nag's rules.
const options = await scratchOptions();
const assembly = await synthesize(options);

templateSuite(assembly);
operationsSuite(assembly);
policySuite(assembly);
bundleSuite(assembly);

it('says how to build the web app when it is missing', async () => {
  await expect(synthesize({ ...options, web: `${options.web}-none` })).rejects.toThrow('Run "npm run build"');
});
