import { type ChildProcess, spawn } from 'node:child_process';
import type { Outcome, Render } from '#functions/engines/reports/render.ts';
import { programArguments } from '#functions/programs.ts';

/** For each file. A version's three must end within its worker's time. */
const TIME_LIMIT_SECONDS = 90;
/** A process that has typeset a report holds hundreds of megabytes, so it waits only briefly for the next. */
const IDLE_MS = 60_000;

/** Renders reports one at a time in a child process, which is killed when it overruns. */
export function childRenderer(limitSeconds = TIME_LIMIT_SECONDS) {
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
    const started = spawn(process.execPath, programArguments('renderer'), {
      stdio: ['ignore', 'ignore', 'inherit', 'ipc'],
      serialization: 'advanced',
    });
    return started.on('error', () => started.kill('SIGKILL'));
  }

  function ask(request: Parameters<Render>): Promise<Outcome> {
    clearTimeout(timer);
    const asked = child?.connected ? child : start();
    child = asked;
    return new Promise<Outcome>((resolve) => {
      const onClose = (code: number | null, signal: string | null) =>
        resolve({ error: `The renderer stopped (${signal ?? `exit status ${code}`})` });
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

  const render: Render = async (...request) => {
    const turn = line.then(() => (isClosed ? undefined : ask(request)));
    line = turn.catch(() => undefined);
    const outcome = await turn;
    // That is no failure of the report's. Its message stays queued for the next start.
    if (isClosed || !outcome) throw new Error('Assay stopped before the report was rendered');
    return outcome;
  };

  async function close(): Promise<void> {
    isClosed = true;
    stop();
  }
  return { render, close };
}
