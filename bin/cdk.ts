import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { projectRoot } from '#lib/bundle/esbuild.ts';
import { synthesize } from '#lib/stacks/app.ts';
import { messageOf } from '#shared/domain/refusal.ts';

// The CDK command line passes context and the output folder in the environment. `npm run synth` does
// without that command, which looks for credentials even to synthesize, so its `-c` is read here.
try {
  const { values } = parseArgs({ options: { context: { type: 'string', short: 'c', multiple: true } } });
  const { directory, stacks } = await synthesize({
    context: Object.fromEntries((values.context ?? []).map((pair) => pair.split('=', 2))),
    outdir: process.env.CDK_OUTDIR ?? join(projectRoot, 'cdk.out'),
    web: join(projectRoot, 'dist/web'),
  });
  for (const { stackName, template } of stacks) {
    console.error(`${stackName}: ${Object.keys(template.Resources).length} resources`);
  }
  console.error(`Synthesized to ${directory}`);
} catch (error) {
  console.error(messageOf(error));
  process.exitCode = 1;
}
