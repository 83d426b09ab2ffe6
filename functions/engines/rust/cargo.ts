import { cp, lstat, mkdtemp, readdir, readFile, writeFile } from 'node:fs/promises';
import { devNull } from 'node:os';
import { basename, delimiter, join, relative, resolve } from 'node:path';
import { causeOf, runProgram } from '#functions/engines/toolchain/process.ts';
import { type Sandbox, SYSTEM_PATH } from '#functions/engines/toolchain/sandbox.ts';
import { CLIPPY_SETTINGS } from './lints.ts';
import type { Toolchain } from './toolchain.ts';

export interface Build {
  toolchain: Toolchain;
  sandbox: Sandbox;
  /** The one folder that the build may write to. */
  work: string;
  deadline: number;
  log(line: string): void;
}

/** Cargo's and rustup's settings can name programs to run, even while fetching. The rest is only bulk. */
const LEFT_BEHIND = /^(\.cargo|rust-toolchain(\.toml)?|\.git|node_modules)$/i;

export const codeFolder = (work: string) => join(work, 'code');

export const copySource = (root: string, work: string) =>
  cp(root, codeFolder(work), {
    recursive: true,
    async filter(path) {
      if (path === root) return true;
      const [name, stats] = [basename(path), await lstat(path)];
      if (LEFT_BEHIND.test(name)) return false;
      // Cargo marks its output folders, which may be named anything.
      const isOutput = stats.isDirectory() && (await lstat(join(path, 'CACHEDIR.TAG')).catch(() => false));
      return stats.isFile() || (stats.isDirectory() && !isOutput);
    },
  });

/** Git dependencies come over HTTPS alone, and with none of this machine's keys or stored passwords. */
const ANONYMOUS_GIT = {
  CARGO_NET_GIT_FETCH_WITH_CLI: 'true',
  GIT_ALLOW_PROTOCOL: 'https',
  GIT_CONFIG_GLOBAL: devNull,
  GIT_CONFIG_NOSYSTEM: '1',
  GIT_TERMINAL_PROMPT: '0',
};

const timeLeft = ({ deadline }: Build) => Math.max(deadline - Date.now(), 1000);

/** Why Cargo failed, with paths as the client knows them. */
export const complaintOf = ({ work }: Build, error: unknown) =>
  causeOf(error, 8).replaceAll(`${codeFolder(work)}/`, '');

/** Runs Cargo with the network, for commands that run no client code. Call it before any has run. */
async function askCargo(build: Build, manifest: string, args: string[]): Promise<string> {
  const { toolchain, work } = build;
  const lines: string[] = [];
  await runProgram(
    join(toolchain.bin, 'cargo'),
    [...args, '--manifest-path', join(codeFolder(work), manifest)],
    {
      name: 'Cargo',
      timeLimitMs: timeLeft(build),
      cwd: work,
      env: {
        ...ANONYMOUS_GIT,
        RUSTC: join(toolchain.bin, 'rustc'),
        CARGO_RESOLVER_INCOMPATIBLE_RUST_VERSIONS: 'fallback',
      },
      onOutput: (line) => lines.push(line),
    },
  ).catch((error) => {
    throw new Error(`Cargo could not prepare it: ${complaintOf(build, error)}`);
  });
  return lines.join('\n');
}

/** The Cargo.toml of a package's workspace, or else its own. The compiler names files from there. */
export async function workspaceOf(build: Build, manifest: string): Promise<string> {
  const path = await askCargo(build, manifest, [
    'locate-project',
    '--workspace',
    '--message-format',
    'plain',
  ]);
  const workspace = relative(codeFolder(build.work), path);
  if (workspace.startsWith('..')) throw new Error('Its workspace is outside the source');
  return workspace;
}

/** Copies a workspace's dependencies into the work folder, and gives a Cargo home that uses them. */
export async function fetchDependencies(build: Build, manifest: string): Promise<string> {
  build.log(`Fetching the dependencies of ${manifest}`);
  const home = await mkdtemp(join(build.work, 'cargo-'));
  const settings = await askCargo(build, manifest, [
    'vendor',
    '--respect-source-config',
    join(home, 'vendor'),
  ]);
  await writeFile(join(home, 'config.toml'), settings);
  await writeFile(join(home, 'clippy.toml'), CLIPPY_SETTINGS);
  return home;
}

/** Runs Cargo offline in the sandbox, with nothing of this process's environment. `onOutput` gets its JSON lines. */
export async function runCargo(build: Build, home: string, args: string[], onOutput: (line: string) => void) {
  const { toolchain, sandbox, work, log } = build;
  const env = {
    PATH: [toolchain.bin, SYSTEM_PATH].join(delimiter),
    HOME: home,
    CARGO_HOME: home,
    CLIPPY_CONF_DIR: home,
    CARGO_TARGET_DIR: join(home, 'target'),
    CARGO_NET_OFFLINE: 'true',
    CARGO_INCREMENTAL: '0',
    CARGO_PROFILE_DEV_DEBUG: 'false',
  };
  const onLine = (line: string) =>
    log(line.replaceAll(`${codeFolder(work)}/`, '').replaceAll(codeFolder(work), '.'));
  await sandbox.run(['cargo', ...args], { name: 'Cargo', env, onLine, onOutput });
}

/**
 * The files that the compiler has read in a workspace's builds, by their paths in the source. It lists them for
 * each crate in a `.d` file, where each also has a line to itself that ends in a colon.
 */
export async function filesCompiled({ work }: Build, home: string, workspace: string): Promise<string[]> {
  const entriesIn = (folder: string) => readdir(folder, { withFileTypes: true }).catch(() => []);
  const [deps, scripts] = [join(home, 'target/debug/deps'), join(home, 'target/debug/build')];
  const built = (await entriesIn(scripts)).filter((entry) => entry.isDirectory());
  const files: string[] = [];
  for (const folder of [deps, ...built.map(({ name }) => join(scripts, name))])
    for (const entry of await entriesIn(folder)) {
      if (!entry.isFile() || !entry.name.endsWith('.d')) continue;
      for (const [name] of (await readFile(join(folder, entry.name), 'utf8')).matchAll(/^.+(?=:$)/gm))
        files.push(resolve(codeFolder(work), workspace, '..', name.replaceAll('\\ ', ' ')));
    }
  return files.map((file) => relative(codeFolder(work), file));
}
