import { spawnSync } from 'node:child_process';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { synthesize } from '#lib/stacks/app.ts';
import { readDeployment } from '#lib/stacks/deployment.ts';
import { pythonWith } from '#test/support/python.ts';
import { scratchOptions } from './synthesis.ts';

const options = await scratchOptions();
const prod = readDeployment('deployment.example.json', 'prod');

/** The rules that are let pass, each with its reason. */
const exceptions = {
  W3005: 'CDK writes a DependsOn beside the reference that implies it',
};

test.each([
  ["Cognito's own users", options.deployment],
  ['Google and a domain', prod],
  [
    'another provider',
    { ...prod, signIn: { provider: 'oidc', clientId: 'a', issuer: 'https://id.example.com' } },
  ],
])('cdk-nag and cfn-lint pass with %s', async (name, deployment) => {
  const { stacks } = await synthesize({ ...options, deployment, outdir: join(options.outdir, name) });
  const python = await pythonWith('cfn-lint-1.64.0', ['cfn-lint==1.64.0']);
  const flags = ['--regions', deployment.region, '--ignore-checks', ...Object.keys(exceptions)];
  const templates = stacks.map(({ templateFullPath }) => templateFullPath);
  const { status, stdout, stderr } = spawnSync(
    python,
    ['-c', 'from cfnlint.runner import main; main()', ...flags, '--template', ...templates],
    { encoding: 'utf8' },
  );
  expect({ status, output: stdout + stderr }).toEqual({ status: 0, output: '' });
});
