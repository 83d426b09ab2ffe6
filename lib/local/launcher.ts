import { type ChildProcess, spawn } from 'node:child_process';
import { once } from 'node:events';
import { chmodSync } from 'node:fs';
import { withScratchFolder } from '#functions/engines/toolchain/scratch.ts';
import type { Launch, Launcher } from '#functions/integrations/launcher.ts';
import { programArguments } from '#functions/programs.ts';
import type { RunnerStateEvent } from '#shared/contracts/messages.ts';
import type { RunnerEnvironment } from '#shared/contracts/runner.ts';

/** More would starve the server, which shares the machine. The rest wait their turn. */
const MAX_RUNNERS = 4;
const MAX_NEW_RUNNERS = 2;
/** By now a job is at its slow checks, which must not hold up the first findings of the next upload. */
const NEW_FOR_MS = 60_000;

/** Whether another runner may start beside those that have run for these many milliseconds. */
export const hasRoomBeside = (ages: number[]) =>
  ages.length < MAX_RUNNERS && ages.filter((age) => age < NEW_FOR_MS).length < MAX_NEW_RUNNERS;

const STOP_GRACE_MS = 5000;

/** What a runner needs to find its tools and reach the package registries. The server's secrets stay behind. */
const INHERITED =
  /^(PATH|HOME|USERPROFILE|(LOCAL)?APPDATA|SYSTEMROOT|TMPDIR|TE?MP|LANG|LC_\w+|XDG_\w+|ASSAY_(CACHE|PYTHON|BUILD_USER)|(CARGO|RUSTUP)_HOME|CARGO_HTTP_\w+|(HTTPS?|NO)_PROXY|NODE_EXTRA_CA_CERTS|SSL_CERT_\w+|REQUESTS_CA_BUNDLE|NPM_CONFIG_\w+|PIP_\w+|PYENV_\w+)$/i;

interface Options {
  apiUrl: string;
  /** Told when a runner ends, as EventBridge tells of a Fargate task. */
  onStopped(event: RunnerStateEvent): Promise<void>;
}

async function terminate(child: ChildProcess): Promise<void> {
  if (child.exitCode !== null || child.signalCode !== null) return;
  const impatient = setTimeout(() => child.kill('SIGKILL'), STOP_GRACE_MS);
  child.kill('SIGTERM');
  await once(child, 'exit').finally(() => clearTimeout(impatient));
}

/** Runs each job's runner as a child process. A handle is the launch id. */
export function childLauncher({ apiUrl, onStopped }: Options): Launcher & { close(): Promise<void> } {
  const waiting = new Map<string, Launch>();
  const running = new Map<string, { child: ChildProcess; started: number }>();
  const ageing = setInterval(startWaiting, NEW_FOR_MS / 10).unref();
  let closed = false;

  /** A runner that is killed can't tidy up, so its folders go inside `scratch`. */
  async function run({ launchId, jid, token }: Launch, scratch: string): Promise<void> {
    if (process.env.ASSAY_BUILD_USER) chmodSync(scratch, 0o711);
    const own: RunnerEnvironment = { ASSAY_API_URL: apiUrl, ASSAY_JOB_ID: jid, ASSAY_JOB_TOKEN: token };
    const inherited = Object.entries(process.env).filter(([name]) => INHERITED.test(name));
    // The IPC channel closes however the server dies, which tells the runner to end too.
    const child = spawn(process.execPath, programArguments('runner'), {
      env: { ...Object.fromEntries(inherited), ...own, ASSAY_SCRATCH: scratch },
      stdio: ['ignore', 'ignore', 'inherit', 'ipc'],
    });
    running.set(launchId, { child, started: Date.now() });
    const container = await once(child, 'exit').then(
      ([exitCode, signal]) => (signal ? { reason: `killed by ${signal}` } : { exitCode }),
      (error: Error) => ({ reason: error.message }),
    );
    // Jobs cut short by a shutdown stay open, and get a new runner after the next start.
    if (!closed)
      await onStopped({ detail: { startedBy: launchId, lastStatus: 'STOPPED', containers: [container] } });
    running.delete(launchId);
    startWaiting();
  }

  function startWaiting(): void {
    for (const [launchId, launch] of waiting) {
      const ages = [...running.values()].map(({ started }) => Date.now() - started);
      if (closed || !hasRoomBeside(ages)) return;
      waiting.delete(launchId);
      void withScratchFolder((scratch) => run(launch, scratch));
    }
  }

  return {
    async launch(launch) {
      if (!running.has(launch.launchId)) waiting.set(launch.launchId, launch);
      startWaiting();
      return launch.launchId;
    },
    isAlive: async (handle) => waiting.has(handle) || running.has(handle),
    async stop(handle) {
      waiting.delete(handle);
      const child = running.get(handle)?.child;
      if (child) await terminate(child);
    },
    async close() {
      closed = true;
      clearInterval(ageing);
      await Promise.all([...running.values()].map(({ child }) => terminate(child)));
    },
  };
}
