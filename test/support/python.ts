import { execFile } from 'node:child_process';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { cached } from '#functions/engines/toolchain/cache.ts';

const pythonIn = (folder) => join(folder, 'bin/python');
const run = promisify(execFile);

/** The Python of a cached venv, made on first use with Python 3.10 or later. Test files may race to call this. */
export async function pythonWith(name, packages) {
  const folder = await cached(name, async (venv) => {
    await run('python3', ['-m', 'venv', venv]);
    await run(pythonIn(venv), [
      '-m',
      'pip',
      'install',
      '--quiet',
      '--disable-pip-version-check',
      ...packages,
    ]);
  });
  return pythonIn(folder);
}
