import { type ChildProcess, spawn } from 'node:child_process';
import type { ReadImport } from '#functions/engines/formats/import/read-to-json.ts';
import type { Render } from '#functions/engines/reports/render.ts';
import { programArguments } from '#functions/programs.ts';

/** A process that has typeset a report or read a large file holds hundreds of megabytes, so it waits only briefly for the next. */
const IDLE_MS = 60_000;

/** Runs a program's jobs one at a time in a child process, which is killed when it overruns. */
function inChild<Job extends (...request: never[]) => Promise<object>>(
  program: 'renderer' | 'reader',
  limitSeconds: number,
) {
  type Outcome = Awaited<ReturnType<Job>> | { error: string };
  let child: ChildProcess | undefined;
  let timer: NodeJS.Timeout | undefined;
  let isClosed = false;
  let line: Promise<unknown> = Promise.resolve();

  function stop(): void {
    clearTimeout(timer);
    child?.kill('SIGKILL');
    child = undefined;
  }

  function start(): ChildProcess {
    const started = spawn(process.execPath, programArguments(program), {
      stdio: ['ignore', 'ignore', 'inherit', 'ipc'],
      serialization: 'advanced',
    });
    return started.on('error', () => started.kill('SIGKILL'));
  }

  function ask(request: Parameters<Job>): Promise<Outcome> {
    clearTimeout(timer);
    const asked = child?.connected ? child : start();
    child = asked;
    return new Promise<Outcome>((resolve) => {
      const onClose = (code: number | null, signal: string | null) =>
        resolve({ error: `The ${program} stopped (${signal ?? `exit status ${code}`})` });
      timer = setTimeout(() => {
        resolve({ error: `It took longer than the limit of ${limitSeconds} seconds` });
        stop();
      }, limitSeconds * 1000);
      asked.once('close', onClose).once('message', (outcome: Outcome) => {
        asked.off('close', onClose);
        resolve(outcome);
      });
      asked.send(request);
    }).finally(() => {
      clearTimeout(timer);
      timer = setTimeout(stop, IDLE_MS).unref();
    });
  }

  async function run(...request: Parameters<Job>): Promise<Outcome> {
    const turn = line.then(() => (isClosed ? undefined : ask(request)));
    line = turn.catch(() => undefined);
    const outcome = await turn;
    // That is no failure of the job's. Its message stays queued for the next start.
    if (isClosed || !outcome) throw new Error(`Assay stopped before the ${program} was done`);
    return outcome;
  }

  async function close(): Promise<void> {
    isClosed = true;
    stop();
  }
  return { run, close };
}

/** The limit is for each file. A version's three must end within its worker's time. */
export function childRenderer(limitSeconds = 90) {
  const { run, close } = inChild<Render>('renderer', limitSeconds);
  return { render: run, close };
}

export function childReader(limitSeconds = 600) {
  const { run, close } = inChild<ReadImport>('reader', limitSeconds);
  return { readImport: run, close };
}
