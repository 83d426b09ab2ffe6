import { readdir, readFile, writeFile } from 'node:fs/promises';
import { join, relative, sep } from 'node:path';
import { cached } from '#functions/engines/toolchain/cache.ts';
import { fetchPackage } from '#functions/engines/toolchain/npm.ts';
import { messageOf } from '#shared/domain/common/refusal.ts';
import { isSideCode } from '#shared/domain/sources/scope.ts';
import type { CheckWarning } from '#shared/domain/tasks/check-result.ts';

type Log = (line: string) => void;

export interface Release {
  name: string;
  version: string;
  /** The files whose bytecode is indexed too. Compiling is slow, so one release stands for its generation. */
  compiled?: RegExp;
}

const ALL = /./;
const OPENZEPPELIN =
  /^(?!crosschain|vendor|account|utils\/cryptography|governance\/(extensions|compatibility))/;

/** The known libraries. Where two have the same code, the first gets the credit. */
export const releases: Release[] = [
  { name: '@openzeppelin/contracts', version: '5.4.0', compiled: OPENZEPPELIN },
  { name: '@openzeppelin/contracts', version: '5.0.2' },
  { name: '@openzeppelin/contracts', version: '4.9.6', compiled: OPENZEPPELIN },
  { name: '@openzeppelin/contracts', version: '4.7.3' },
  { name: '@openzeppelin/contracts', version: '4.3.3' },
  { name: '@openzeppelin/contracts', version: '3.4.2', compiled: ALL },
  { name: '@openzeppelin/contracts', version: '2.5.1' },
  { name: '@openzeppelin/contracts-upgradeable', version: '5.4.0' },
  { name: '@openzeppelin/contracts-upgradeable', version: '4.9.6' },
  { name: '@openzeppelin/contracts-upgradeable', version: '3.4.2' },
  { name: 'solmate', version: '6.8.0', compiled: ALL },
  { name: 'solady', version: '0.1.26', compiled: /^src\/(auth|tokens|accounts)\/[^/]+$/ },
  { name: 'solady', version: '0.0.124' },
  { name: '@uniswap/v2-core', version: '1.0.1', compiled: ALL },
  { name: '@uniswap/v2-periphery', version: '1.1.0-beta.0', compiled: ALL },
  // The packages of v3 hold only its libraries and interfaces.
  { name: '@uniswap/v3-core', version: '1.0.1' },
  { name: '@uniswap/v3-periphery', version: '1.4.4' },
  { name: '@uniswap/v4-core', version: '1.0.2' },
];

/** A release's package.json and its own Solidity files, by path. */
export async function contentOf({ name, version }: Release, log: Log) {
  const { folder } = await fetchPackage({ name, wanted: version, keep: /\.sol$/, log });
  const paths = (await readdir(folder, { recursive: true, withFileTypes: true }))
    .filter((entry) => entry.isFile() && entry.name.endsWith('.sol'))
    .map((entry) => relative(folder, join(entry.parentPath, entry.name)).replaceAll(sep, '/'))
    .filter((path) => !isSideCode(path) || path.startsWith('vendor/'))
    .sort();
  const texts = new Map<string, string>();
  for (const path of paths) texts.set(path, await readFile(join(folder, path), 'utf8'));
  return { texts, manifest: await readFile(join(folder, 'package.json')) };
}

/** Raise it when tokens or instructions are normalised differently, so that cached prints are made anew. */
const FORMAT = 2;

/** What `make` gives for each release, made on first need and then cached. One that fails is a warning. */
export async function forReleases<T>(
  kind: string,
  wanted: Release[],
  make: (release: Release) => Promise<T>,
) {
  const made: { release: Release; value: T }[] = [];
  const warnings: CheckWarning[] = [];
  for (const release of wanted) {
    const { name, version } = release;
    try {
      const folder = await cached(join(`${kind}-${FORMAT}`, `${name}@${version}`), async (draft) =>
        writeFile(join(draft, 'prints.json'), JSON.stringify(await make(release))),
      );
      made.push({ release, value: JSON.parse(await readFile(join(folder, 'prints.json'), 'utf8')) });
    } catch (error) {
      warnings.push({ reason: `Not compared with ${name} ${version}. ${messageOf(error)}` });
    }
  }
  if (made.length === 0) throw new Error(`No library could be fetched. ${warnings[0]?.reason}`);
  return { made, warnings };
}
