import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import semver from 'semver';
import { Build, type Manifest } from '#shared/domain/sources/snapshot.ts';

/** Marks the folder of a fetched contract in a runner's copy, as a project of its own with its own compiler. */
export const BUILD_FILE = '.assay-build.json';

export function writeBuilds(root: string, { builds = {} }: Manifest): void {
  for (const [folder, build] of Object.entries(builds)) {
    mkdirSync(join(root, folder), { recursive: true });
    writeFileSync(join(root, folder, BUILD_FILE), JSON.stringify(build));
  }
}

/** The version of `language` that made the deployed code, if it is that language's. */
export function deployedVersion({ compiler }: Build, language: 'Solidity' | 'Vyper'): string | undefined {
  const isVyper = /^vyper/i.test(compiler ?? '');
  return isVyper === (language === 'Vyper') ? semver.coerce(compiler)?.version : undefined;
}

/** Settings that don't parse count as none, since a client's own file may have this name. */
export function readBuild(text: string): Build {
  try {
    return Build.parse(JSON.parse(text));
  } catch {
    return {};
  }
}

/** The build of the fetched contract that a file belongs to. */
export function buildAround(root: string, path: string): Build {
  const folder = dirname(path);
  const file = join(root, folder, BUILD_FILE);
  if (existsSync(file)) return readBuild(readFileSync(file, 'utf8'));
  return folder === path ? {} : buildAround(root, folder);
}
