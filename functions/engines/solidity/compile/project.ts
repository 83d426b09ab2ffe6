import { posix } from 'node:path';
import semver from 'semver';
import { parse as parseToml } from 'smol-toml';
import { memo } from '#functions/engines/memo.ts';
import { withoutComments } from '#functions/engines/solidity/syntax/directives.ts';
import { BUILD_FILE, deployedVersion, readBuild } from '#functions/engines/sources/builds.ts';
import { isRecord } from '#shared/domain/common/fields.ts';
import { parseRemappings, type Remapping } from './remappings.ts';
import { foldersAbove, parsed, stringsIn, type Tree, valueAt } from './tree.ts';

/** What a Foundry, Hardhat or Truffle project says about compiling. Its files are read as text, never run. */
export interface Project {
  folder: string;
  /** Compiler versions or ranges, best first. */
  compilers: string[];
  /** Hardhat's compilers for single files, by path in the source. */
  overrides: Map<string, string>;
  evmVersion?: string;
  optimizerRuns?: number;
  viaIR: boolean;
  remappings: Remapping[];
  /** The folders in which Foundry finds libraries by name. */
  libs: string[];
}

const SCRIPTED_SETTINGS = /^((hardhat|buidler)\.config|truffle(-config)?)\.[cm]?[jt]s$/;

export const isProjectSettings = (name: string) =>
  ['foundry.toml', 'remappings.txt', BUILD_FILE].includes(name) || SCRIPTED_SETTINGS.test(name);

const SOLC_KEYS = ['solc', 'solc_version', 'solc-version'];
const VERSION = /["'`]v?([~^]?0\.[4-9]\.\d+)(?:\+commit\.\w+)?["'`]/g;
const OVERRIDE =
  /["'`]([^"'`\n]{1,500}\.sol)["'`]\s*:\s*\{[^{}]{0,500}?\bversion\s*:\s*["'`](0\.\d+\.\d+)["'`]/g;
const EVM_VERSION = /\bevmVersion["']?\s*:\s*["'`](\w+)/;
const OPTIMIZER_RUNS = /\bruns["']?\s*:\s*(\d[\d_]{0,10})/;
const VIA_IR = /\bviaIR["']?\s*:\s*true/;

/** Hardhat takes the newest compiler that a file allows. */
const newestFirst = (a: string, b: string) => semver.rcompare(semver.coerce(a) ?? a, semver.coerce(b) ?? b);

function defaultProfile(text: string): Record<string, unknown> {
  const toml = parsed(text, parseToml);
  const profile = valueAt(toml, 'profile', 'default') ?? valueAt(toml, 'default');
  return isRecord(profile) ? profile : {};
}

/** Foundry's default profile, over the one that it `extends`. That one may extend no other. */
function foundryProfile(read: (name: string) => string): Record<string, unknown> {
  const own = defaultProfile(read('foundry.toml'));
  const [path] = stringsIn(valueAt(own, 'extends', 'path') ?? own.extends);
  const base = path ? defaultProfile(read(path)) : {};
  const joinsLists = valueAt(own, 'extends', 'strategy') !== 'replace-arrays';
  // `solc` has three spellings, and the base's must not win by coming first.
  if (SOLC_KEYS.some((key) => key in own)) for (const key of SOLC_KEYS) delete base[key];
  const merged = Object.entries(own).map(([key, value]) => {
    const inherited = base[key];
    return [
      key,
      joinsLists && Array.isArray(value) && Array.isArray(inherited) ? [...value, ...inherited] : value,
    ];
  });
  return { ...base, ...Object.fromEntries(merged) };
}

function readProject(tree: Tree, folder: string): Project {
  const read = (name: string) => tree.text(posix.join(folder, name));
  const profile = foundryProfile(read);
  const build = readBuild(read(BUILD_FILE));
  const foundry = (...keys: string[]) => keys.flatMap((key) => stringsIn(valueAt(profile, key)));
  const scripts = tree.list(folder).filter((name) => SCRIPTED_SETTINGS.test(name));
  const script = scripts.map((name) => withoutComments(read(name))).join('\n');
  const scripted = [...script.replace(OVERRIDE, '').matchAll(VERSION)].map(([, version = '']) => version);
  const overrides = [...script.matchAll(OVERRIDE)];
  const isRange = (version: string) => semver.validRange(version) !== null;
  const runs = Number(
    build.optimizerRuns ??
      valueAt(profile, 'optimizer_runs') ??
      OPTIMIZER_RUNS.exec(script)?.[1]?.replaceAll('_', ''),
  );
  return {
    folder,
    compilers: [
      ...stringsIn(deployedVersion(build, 'Solidity')),
      ...foundry(...SOLC_KEYS).filter(isRange),
      ...scripted.filter(isRange).sort(newestFirst),
    ],
    overrides: new Map(overrides.map(([, path = '', version = '']) => [posix.join(folder, path), version])),
    evmVersion: build.evmVersion ?? foundry('evm_version')[0] ?? EVM_VERSION.exec(script)?.[1],
    optimizerRuns: runs > 0 && runs < 2 ** 32 ? runs : undefined,
    viaIR:
      build.viaIR ||
      ['via_ir', 'via-ir'].some((key) => valueAt(profile, key) === true) ||
      VIA_IR.test(script),
    remappings: parseRemappings(folder, [...read('remappings.txt').split('\n'), ...foundry('remappings')]),
    libs: [...new Set([...foundry('libs'), 'lib'])].map((lib) => posix.join(folder, lib)),
  };
}

export interface Projects {
  at(folder: string): Project;
  /** The nearest project around a file. Without any, the root stands for one that has no settings. */
  of(path: string): Project;
}

export function projectsIn(tree: Tree): Projects {
  const at = memo((folder: string) => readProject(tree, folder));
  const hasSettings = memo((folder: string) => tree.list(folder).some(isProjectSettings));
  return { at, of: (path) => at(foldersAbove(path).find((folder) => hasSettings(folder)) ?? '.') };
}
