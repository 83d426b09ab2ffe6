import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { fileURLToPath } from 'node:url';
import { onTestFinished } from 'vitest';

/** A folder that lasts as long as the running test. */
export async function scratchFolder() {
  const folder = await mkdtemp(join(tmpdir(), 'assay-'));
  onTestFinished(() => rm(folder, { recursive: true, force: true }));
  return folder;
}

/** Runs a TypeScript file in a process of its own, which ends with the test at the latest. */
export function startScript(script: URL, ...args: string[]) {
  const child = spawn(
    process.execPath,
    ['--no-warnings', '--import', 'tsx', fileURLToPath(script), ...args],
    {
      stdio: ['ignore', 'pipe', 'inherit'],
    },
  );
  const closed = once(child, 'close');
  async function kill() {
    child.kill('SIGKILL');
    await closed;
  }
  onTestFinished(kill);
  return { lines: createInterface(child.stdout)[Symbol.asyncIterator](), kill };
}
