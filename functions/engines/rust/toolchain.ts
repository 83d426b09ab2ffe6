import { existsSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { causeOf, runProgram } from '#functions/engines/toolchain/process.ts';

export const RUST_VERSION = '1.95.0';

export interface Toolchain {
  sysroot: string;
  /** The programs themselves. rustup's proxies would obey a client's `rust-toolchain.toml`. */
  bin: string;
}

async function toolchainWith(program: string, env: Record<string, string>): Promise<Toolchain | undefined> {
  let sysroot = '';
  const onOutput = (line: string) => {
    sysroot = line;
  };
  const options = { name: 'rustc', timeLimitMs: 60_000, cwd: tmpdir(), onOutput };
  await runProgram('rustc', ['--print', 'sysroot'], {
    ...options,
    env: { ...env, RUSTUP_AUTO_INSTALL: '0' },
  }).catch(() => undefined);
  const bin = join(sysroot, 'bin');
  return sysroot && existsSync(join(bin, program)) ? { sysroot, bin } : undefined;
}

const PINNED = { RUSTUP_TOOLCHAIN: RUST_VERSION };
const INSTALL = ['toolchain', 'install', RUST_VERSION, '--profile', 'minimal', '--component', 'clippy'];

/** The pinned toolchain where it is installed, or else the machine's own. */
export async function findToolchain(program: 'cargo' | 'cargo-clippy'): Promise<Toolchain> {
  const toolchain = (await toolchainWith(program, PINNED)) ?? (await toolchainWith(program, {}));
  if (toolchain) return toolchain;
  throw new Error(
    `This check needs Rust with ${program === 'cargo' ? 'Cargo' : 'Clippy'}, and none was found. Install rustup ` +
      `(https://rustup.rs), run "rustup ${INSTALL.join(' ')}", and run the check again.`,
  );
}

/** Installs the pinned toolchain through rustup. A check never does this by itself: it takes a gigabyte. */
export async function setUpRust(log: (line: string) => void): Promise<void> {
  if (!(await toolchainWith('cargo-clippy', PINNED))) {
    const options = { name: 'rustup', timeLimitMs: 30 * 60_000, onLine: log };
    await runProgram('rustup', [...INSTALL, '--no-self-update'], options).catch((error) => {
      throw new Error(`Rust could not be set up. It takes rustup, from https://rustup.rs. ${causeOf(error)}`);
    });
  }
  log(`Rust ${RUST_VERSION} is set up`);
}
