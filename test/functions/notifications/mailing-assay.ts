import { fork } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

const self = fileURLToPath(import.meta.url);

/** Assay in a process of its own, sending mail through the real SES client to `sesOrigin`. */
export async function launchMailing(folder: string, sesOrigin: string, environment: object) {
  const child = fork(self, [folder, sesOrigin], {
    execArgv: ['--import', 'tsx'],
    env: { ...process.env, ...environment, AWS_EC2_METADATA_DISABLED: 'true', ASSAY_LOG_LEVEL: 'ERROR' },
  });
  const exited = once(child, 'exit');
  const [origin] = await Promise.race([
    once(child, 'message'),
    exited.then(() => Promise.reject(new Error('Assay did not start'))),
  ]);
  async function kill() {
    child.kill('SIGKILL');
    await exited;
  }
  return { origin, kill };
}

if (process.argv[1] === self) {
  const [folder, endpoint] = process.argv.slice(2);
  const { sesMailer } = await import('#functions/integrations/ses-mailer.ts');
  const { startLocalAssay } = await import('#lib/local/host.ts');
  const credentials = { accessKeyId: 'testing', secretAccessKey: 'testing' };
  const mailer = sesMailer({ endpoint, region: 'us-east-1', credentials }, 'assay@example.com');
  const { origin } = await startLocalAssay({
    port: 0,
    dataFolder: join(folder, 'data'),
    webFolder: join(folder, 'web'),
    intercept: (host) => ({ ...host, mailer }),
  });
  process.on('disconnect', () => process.exit());
  process.send(origin);
}
