import { posix } from 'node:path';
import { memo } from '#functions/engines/memo.ts';
import { fetchPackage, isRegistryRelease } from '#functions/engines/toolchain/npm.ts';
import { standInWarning } from '#shared/domain/sources/library.ts';
import { type Absent, libraryNamed } from './libraries.ts';
import { declaredIn, dependenciesIn } from './lock-files.ts';
import { parsed, type Tree, treeAt } from './tree.ts';

/** The Solidity files of an npm package. */
export interface Package {
  name: string;
  version: string;
  tree: Tree;
}

/** A Solidity file: the client's, or one in a fetched package. */
export interface FileRef {
  path: string;
  package?: Package;
}

/** For each family of libraries whose version has to be guessed, how many versions have been ruled out. */
export type Guesses = Readonly<Record<string, number>>;

/** Where an import leads, or why it leads nowhere. */
export interface Resolution {
  file?: FileRef;
  problem?: string;
  /** Says that something else stands in for what the client builds with. */
  warning?: string;
  /** The family whose version was guessed, if there is another version to try. */
  guessed?: string;
}

/** Any release will do for Hardhat's console, whose calls do nothing on a real chain. */
const HARDHAT_VERSION = '2.22.0';

function fileIn(fetched: Package, paths: string[]): Resolution {
  const [path] = paths.flatMap((candidate) => fetched.tree.find(candidate) ?? []);
  if (path) return { file: { path, package: fetched } };
  return { problem: `${fetched.name} ${fetched.version} has no ${paths[0]}` };
}

/** Finds imported files in npm packages, for one source. */
export function packagesFor(tree: Tree, log: (line: string) => void) {
  const dependencies = dependenciesIn(tree);
  const fetched = memo(async (spec: string): Promise<Package> => {
    const at = spec.indexOf('@', 1);
    const name = spec.slice(0, at);
    const { version, folder } = await fetchPackage({ name, wanted: spec.slice(at + 1), keep: /\.sol$/, log });
    return { name, version, tree: treeAt(folder) };
  });

  async function standIn({ library, path, cause, hint }: Absent, guesses: Guesses): Promise<Resolution> {
    const versions = hint ? [hint, ...library.versions] : library.versions;
    const index = Math.min(guesses[library.family] ?? 0, versions.length - 1);
    const guessed = index < versions.length - 1 ? library.family : undefined;
    const found = await fetched(`${library.name}@${versions[index]}`).catch((error: Error) => error);
    if (found instanceof Error) return { problem: found.message, guessed };
    // A package is the whole repository or only its sources, and an import may name either.
    const bare = path.replace(/^(contracts|src)\//, '');
    return {
      ...fileIn(found, [path, bare, posix.join('src', bare), posix.join('contracts', bare)]),
      guessed,
      warning: standInWarning(cause, found),
    };
  }

  const lockedVersion = memo((_key: string, owner: string, name: string, range?: string) =>
    dependencies.locked(owner, name, range),
  );

  /** `owner` is the client's file whose package.json applies, and `via` the package that imports, if one does. */
  async function imported(
    path: string,
    owner: string,
    via: Package | undefined,
    guesses: Guesses,
  ): Promise<Resolution> {
    const [, name, inline, inside] = /^((?:@[^/@]+\/)?[^/@]+)(?:@([^/]+))?\/(.+)$/.exec(path) ?? [];
    if (!name || !inside) return {};
    const declared =
      dependencies.declared(owner, name) ?? (via && declaredIn(parsed(via.tree.text('package.json')), name));
    const [, realName = name, range = declared] = /^npm:(@?[^@]+)@(.+)/.exec(declared ?? '') ?? [];
    const elsewhere = range !== undefined && !isRegistryRelease(range);
    const locked = () => lockedVersion([posix.dirname(owner), name, declared].join(), owner, name, declared);
    const wanted = inline ?? (elsewhere ? undefined : (locked() ?? range));
    if (wanted !== undefined || name === 'hardhat') {
      const found = await fetched(`${realName}@${wanted ?? HARDHAT_VERSION}`).catch((error: Error) => error);
      return found instanceof Error ? { problem: found.message } : fileIn(found, [inside]);
    }
    const cause = elsewhere
      ? `${name} is not taken from the npm registry`
      : `No package.json gives a version of ${name}`;
    const library = libraryNamed(name);
    if (library) return standIn({ library, path: inside, cause }, guesses);
    return elsewhere ? { problem: `${cause}, and the source has no copy of it` } : {};
  }

  return { standIn, imported };
}
