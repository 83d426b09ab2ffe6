import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { projectRoot } from '#lib/bundle/esbuild.ts';
import { synthesize } from '#lib/stacks/app.ts';
import { deploy } from '#lib/stacks/deploy.ts';
import { readDeployment } from '#lib/stacks/deployment.ts';
import { DEFAULT_STAGE } from '#shared/contracts/resources.ts';
import { messageOf } from '#shared/domain/common/refusal.ts';

// `npm run synth` does without the CDK command line, which looks for credentials even to synthesize.
try {
  const { values, positionals } = parseArgs({
    allowPositionals: true,
    options: { deploy: { type: 'boolean' }, config: { type: 'string' } },
  });
  const [stage, ...forCdk] = positionals;
  if (values.deploy && !stage) throw new Error('Name the stage, as in "npm run deploy prod"');
  const own = join(projectRoot, 'deployment.json');
  const example = join(projectRoot, 'deployment.example.json');
  const config = values.config ?? (values.deploy || existsSync(own) ? own : example);

  const { directory, stacks } = await synthesize({
    deployment: readDeployment(config, stage ?? process.env.ASSAY_STAGE ?? DEFAULT_STAGE),
    outdir: process.env.CDK_OUTDIR ?? join(projectRoot, 'cdk.out'),
    web: join(projectRoot, 'dist/web'),
  });
  for (const { stackName, template } of stacks) {
    console.error(`${stackName}: ${Object.keys(template.Resources).length} resources`);
  }
  console.error(`Synthesized ${config} to ${directory}`);
  if (values.deploy) process.exitCode = deploy(directory, forCdk);
} catch (error) {
  console.error(messageOf(error));
  process.exitCode = 1;
}
