import { posix } from 'node:path';
import semver from 'semver';
import { parse as parseToml } from 'smol-toml';
import { memo } from '#functions/engines/memo.ts';
import { withoutComments } from '#functions/engines/solidity/syntax/directives.ts';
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
  name === 'foundry.toml' || name === 'remappings.txt' || SCRIPTED_SETTINGS.test(name);

const VERSION = /["'`]v?([~^]?0\.[4-9]\.\d+)(?:\+commit\.\w+)?["'`]/g;
const OVERRIDE =
  /["'`]([^"'`\n]{1,500}\.sol)["'`]\s*:\s*\{[^{}]{0,500}?\bversion\s*:\s*["'`](0\.\d+\.\d+)["'`]/g;
const EVM_VERSION = /\bevmVersion["']?\s*:\s*["'`](\w+)/;
const OPTIMIZER_RUNS = /\bruns["']?\s*:\s*(\d[\d_]{0,10})/;
const VIA_IR = /\bviaIR["']?\s*:\s*true/;

/** Hardhat takes the newest compiler that a file allows. */
const newestFirst = (a: string, b: string) => semver.rcompare(semver.coerce(a) ?? a, semver.coerce(b) ?? b);

function readProject(tree: Tree, folder: string): Project {
  const read = (name: string) => tree.text(posix.join(folder, name));
  const toml = parsed(read('foundry.toml'), parseToml);
  const profile = valueAt(toml, 'profile', 'default') ?? valueAt(toml, 'default');
  const foundry = (...keys: string[]) => keys.flatMap((key) => stringsIn(valueAt(profile, key)));
  const scripts = tree.list(folder).filter((name) => SCRIPTED_SETTINGS.test(name));
  const script = scripts.map((name) => withoutComments(read(name))).join('\n');
  const scripted = [...script.replace(OVERRIDE, '').matchAll(VERSION)].map(([, version = '']) => version);
  const overrides = [...script.matchAll(OVERRIDE)];
  const isRange = (version: string) => semver.validRange(version) !== null;
  const runs = Number(
    valueAt(profile, 'optimizer_runs') ?? OPTIMIZER_RUNS.exec(script)?.[1]?.replaceAll('_', ''),
  );
  return {
    folder,
    compilers: [
      ...foundry('solc', 'solc_version', 'solc-version').filter(isRange),
      ...scripted.filter(isRange).sort(newestFirst),
    ],
    overrides: new Map(overrides.map(([, path = '', version = '']) => [posix.join(folder, path), version])),
    evmVersion: foundry('evm_version')[0] ?? EVM_VERSION.exec(script)?.[1],
    optimizerRuns: runs > 0 && runs < 2 ** 32 ? runs : undefined,
    viaIR: ['via_ir', 'via-ir'].some((key) => valueAt(profile, key) === true) || VIA_IR.test(script),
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
