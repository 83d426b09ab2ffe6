import { spawnSync } from 'node:child_process';
import { createRequire } from 'node:module';

/** Hands a cloud assembly to the CDK command line, and gives its exit status. */
export function deploy(assembly: string, flags: string[]): number {
  const cdk = createRequire(import.meta.url).resolve('aws-cdk/bin/cdk');
  // It can't ask about new permissions while it deploys several stacks at once. `cdk diff` shows them.
  const options = [
    '--all',
    '--app',
    assembly,
    '--concurrency',
    '4',
    '--require-approval',
    'never',
    '--no-notices',
  ];
  const env = { ...process.env, CDK_DISABLE_CLI_TELEMETRY: 'true' };
  return (
    spawnSync(process.execPath, [cdk, 'deploy', ...options, ...flags], { stdio: 'inherit', env }).status ?? 1
  );
}
