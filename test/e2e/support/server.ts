import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { startStandIns } from '#test/support/stand-ins/index.ts';

/** Starts the built command, or the sources when ASSAY_WEB names a web build kept elsewhere. */
export async function launch(
  data: string,
  port: string,
  environment: object,
  flags: string[] = [],
  program?: string[],
) {
  const env = { ...process.env, ...environment };
  const command = program ?? (env.ASSAY_WEB ? ['--import', 'tsx', 'bin/assay.ts'] : ['dist/assay.js']);
  const child = spawn(process.execPath, [...command, 'start', '--port', port, '--data', data, ...flags], {
    env,
  });
  const exited = once(child, 'exit');
  let output = '';
  const url = await new Promise<string>((resolve, reject) => {
    for (const stream of [child.stdout, child.stderr]) {
      stream.on('data', (chunk) => {
        output = (output + chunk).slice(-20_000);
        const ready = /Assay is ready at (\S+)\s/.exec(output);
        if (ready) resolve(ready[1]);
      });
    }
    exited.then(() => reject(new Error(`Assay stopped before it was ready:\n${output}`)), reject);
  });
  async function stop(signal?: NodeJS.Signals) {
    child.kill(signal);
    await exited;
  }
  return { url, stop, pid: child.pid };
}

/** `assay start` on a new data folder, and so with the demo firm. */
export async function startServer() {
  const data = await mkdtemp(join(tmpdir(), 'assay-e2e-'));
  const outside = await startStandIns();
  Object.assign(outside.environment, outside.slack.secrets);
  let running = await launch(data, '0', outside.environment, ['--no-history']);
  const { url } = running;
  return {
    url,
    /** The stand-ins that it takes for GitHub, GitLab, Etherscan, Sourcify and Slack. */
    outside,
    /** Stops it, runs `whileDown`, and starts it on the same data and port. */
    async restart(whileDown?: () => Promise<void>) {
      await running.stop();
      try {
        await whileDown?.();
      } finally {
        running = await launch(data, new URL(url).port, outside.environment);
      }
    },
    async close() {
      await running.stop();
      await outside.close();
      await rm(data, { recursive: true, force: true, maxRetries: 3 });
    },
  };
}

export type Server = Awaited<ReturnType<typeof startServer>>;
