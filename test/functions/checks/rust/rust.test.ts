import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { afterEach, describe, expect, it, vi } from 'vitest';
import { clippy, rustBuilder } from '#functions/checks/rust/index.ts';
import { CheckOutput } from '#shared/domain/tasks/check-result.ts';
import { folderOf } from '#test/support/source-folder.ts';

const works = (command, ...args) => spawnSync(command, args).status === 0;
const hasRust = works('cargo', 'clippy', '--version');

const manifest = (name, rest = '') =>
  `[package]\nname = "${name}"\nversion = "0.1.0"\nedition = "2021"\n${rest}`;
const run = async (check, files) =>
  CheckOutput.parse(
    await check({
      root: folderOf(files),
      files: Object.keys(files),
      deadline: Date.now() + 200_000,
      log() {},
    }),
  );
const hits = ({ findings }) =>
  findings.map(({ severity, rule, locations: [at] }) => `${severity} ${rule} ${at.file}:${at.start.line}`);

afterEach(() => vi.unstubAllEnvs());

it('says how to install a missing toolchain', async () => {
  vi.stubEnv('PATH', folderOf());
  await expect(run(clippy, {})).rejects.toThrow(/needs Rust with Clippy.*rustup toolchain install/);
});

describe.runIf(hasRust && process.platform === 'linux')('with Rust', () => {
  it("lints a workspace whatever the client allows or denies, and only a contract's arithmetic", async () => {
    const add = 'pub fn add(a: u64, b: u64) -> u64 { a + b }\n';
    const output = await run(clippy, {
      'app/Cargo.toml': '[workspace]\nmembers = ["vault", "sdk"]\nresolver = "2"\n',
      'app/sdk/Cargo.toml': manifest('sdk'),
      'app/sdk/src/lib.rs': add,
      'app/vault/Cargo.toml': manifest(
        'vault',
        '[dependencies]\ncosmwasm-std = { path = "../sdk", package = "sdk" }\n',
      ),
      'app/vault/src/lib.rs': `#![deny(warnings)]\n${add}#[allow(clippy::all)]\npub fn same(a: u8) -> bool { a == a }
pub fn safe(a: u64, b: u64) -> Option<u64> { a.checked_add(b) }\n`,
      'app/rust-toolchain.toml': '[toolchain]\nchannel = "1.0.0"\n',
      'app/.cargo/config.toml': '[build]\nrustc-wrapper = "no-such-program"\n',
    });
    expect(hits(output)).toEqual([
      'medium clippy::eq_op app/vault/src/lib.rs:4',
      'minor clippy::arithmetic_side_effects app/vault/src/lib.rs:2',
    ]);
    expect(output.warnings).toEqual([]);
  });

  it("reports a compiler's error as a finding, and a package that can't be fetched as a warning", async () => {
    const output = await run(rustBuilder, {
      'a/Cargo.toml': manifest('a'),
      'a/src/lib.rs': 'pub fn one() -> u8 {\n    "one"\n}\n',
      'b/Cargo.toml': manifest('b', '[dependencies]\ngone = { path = "../gone" }\n'),
      'b/src/lib.rs': '',
    });
    expect(hits(output)).toEqual(['major E0308 a/src/lib.rs:2']);
    expect(output.findings[0].description).toMatch(
      /^Mismatched types\.\n\n```text\n1 \|.*"one".*found `&str`\n```$/s,
    );
    expect(output.warnings).toMatchObject([
      { file: 'b/src/lib.rs', gap: 'whole', reason: expect.stringContaining('gone') },
      { file: 'a/src/lib.rs', gap: 'part', reason: expect.stringContaining('does not compile') },
    ]);
  });

  it.each([clippy, rustBuilder])('lists the files that the compiler never read', async (check) => {
    const { warnings } = await run(check, {
      'my app/Cargo.toml': manifest('a', '[features]\nextra = []\n'),
      'my app/build.rs': 'fn main() {}',
      'my app/src/lib.rs':
        'mod used;\n#[path = "../odd one.rs"] mod odd;\n#[cfg(feature = "extra")] mod extra;',
      ...Object.fromEntries(
        ['odd one', 'src/used', 'src/extra', 'src/orphan'].map((name) => [`my app/${name}.rs`, '']),
      ),
    });
    expect(warnings.map(({ gap, file }) => `${gap} ${file}`)).toEqual([
      'whole my app/src/extra.rs',
      'whole my app/src/orphan.rs',
    ]);
  });

  it("keeps a build script from the machine's files, variables and network", async () => {
    const outside = folderOf({ note: 'private' });
    vi.stubEnv('HTTPS_PROXY', 'http://proxy.invalid');
    const output = await run(rustBuilder, {
      'Cargo.toml': manifest('probe'),
      'src/lib.rs': '',
      'build.rs': `fn main() {
        assert!(std::fs::read("${outside}/note").is_err());
        let _ = std::fs::write("${outside}/written", "");
        assert!(std::env::var("HTTPS_PROXY").is_err());
        let routes = std::fs::read_to_string("/proc/net/route").unwrap();
        assert!(routes.lines().count() <= 1);
      }`,
    });
    expect(output).toEqual({ findings: [], warnings: [] });
    expect(existsSync(join(outside, 'written'))).toBe(false);
  });

  it('fails on Rust that belongs to no package', () =>
    expect(run(clippy, { 'main.rs': 'fn main() {}' })).rejects.toThrow('Cargo.toml'));
});
