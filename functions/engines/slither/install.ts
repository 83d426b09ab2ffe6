import { existsSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import { join } from 'node:path';
import semver from 'semver';
import { cached } from '#functions/engines/toolchain/cache.ts';
import { causeOf, runProgram } from '#functions/engines/toolchain/process.ts';

export const SLITHER_VERSION = '0.11.6';
/** crytic-compile defines the format in which Slither is given the compiled code. */
const REQUIREMENTS = [`slither-analyzer==${SLITHER_VERSION}`, 'crytic-compile==0.4.2'];
const SUITABLE_PYTHON = '>=3.10.0 <3.12.0 || >3.12.0';
const PYTHON_NAMES = [
  'python3',
  'python',
  'python3.14',
  'python3.13',
  'python3.12',
  'python3.11',
  'python3.10',
];
const TIME_LIMIT_MS = 15 * 60_000;

const HOW_TO_INSTALL =
  'Install Python 3.10 or later with its venv module ("apt install python3 python3-venv", ' +
  '"brew install python" or python.org), or name one in ASSAY_PYTHON, and run the check again.';

const pythonIn = (venv: string) =>
  join(venv, process.platform === 'win32' ? 'Scripts/python.exe' : 'bin/python');

async function findPython(): Promise<string> {
  const { ASSAY_PYTHON } = process.env;
  const unsuitable = new Set<string>();
  for (const name of ASSAY_PYTHON ? [ASSAY_PYTHON] : PYTHON_NAMES) {
    let version: string | undefined;
    const onLine = (line: string) => {
      version ??= /^Python (\d+\.\d+\.\d+)/.exec(line)?.[1];
    };
    await runProgram(name, ['--version'], { name, timeLimitMs: 30_000, onLine }).catch(() => undefined);
    if (version && semver.satisfies(version, SUITABLE_PYTHON)) return name;
    if (version) unsuitable.add(version);
  }
  const found = unsuitable.size > 0 ? `it can't run on ${[...unsuitable].join(' or ')}` : 'none was found';
  throw new Error(`Slither needs Python, and ${found}. ${HOW_TO_INSTALL}`);
}

async function install(venv: string, log: (line: string) => void): Promise<void> {
  const python = await findPython();
  log(`Setting up Slither ${SLITHER_VERSION}. This happens once, and takes about a minute.`);
  const options = { name: 'Python', timeLimitMs: TIME_LIMIT_MS };
  await runProgram(python, ['-I', '-m', 'venv', venv], options).catch((error) => {
    throw new Error(`Python could not make an environment for Slither: ${causeOf(error)} ${HOW_TO_INSTALL}`);
  });
  const pip = ['-I', '-m', 'pip', 'install', '--no-input', '--disable-pip-version-check', '--prefer-binary'];
  const onLine = (line: string) => {
    const step = /^(Collecting [\w.-]+|Installing collected packages)/.exec(line)?.[1];
    if (step) log(step);
  };
  await runProgram(pythonIn(venv), [...pip, ...REQUIREMENTS], { ...options, onLine }).catch((error) => {
    throw new Error(`Slither could not be installed from PyPI: ${causeOf(error)}`);
  });
  log('Slither is set up');
}

/** The Python that has the pinned Slither. On first use, it is set up in the cache. */
export async function setUpSlither(log: (line: string) => void): Promise<string> {
  const setUp = () => cached(`slither-${SLITHER_VERSION}`, (venv) => install(venv, log));
  const venv = await setUp();
  if (existsSync(pythonIn(venv))) return pythonIn(venv);
  // The environment links to a Python that has since been removed or upgraded.
  await rm(venv, { recursive: true, force: true });
  return pythonIn(await setUp());
}
