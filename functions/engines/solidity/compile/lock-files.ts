import { posix } from 'node:path';
import semver from 'semver';
import { memo } from '#functions/engines/memo.ts';
import { foldersAbove, parsed, stringsIn, type Tree, valueAt } from './tree.ts';

const SECTIONS = ['dependencies', 'devDependencies', 'peerDependencies', 'optionalDependencies'];

/** What a package.json asks for, of one package. */
export const declaredIn = (manifest: unknown, name: string): string | undefined =>
  SECTIONS.flatMap((section) => stringsIn(valueAt(manifest, section, name)))[0];

const escaped = (text: string) => text.replace(/[.*+?^${}()|[\]\\]/g, '\\$&');
const captures = (text: string, pattern: string) =>
  [...text.matchAll(new RegExp(pattern, 'gm'))].map(([, version = '']) => version);
const versionIn = (text: string) => /\d+\.\d+\.\d+(-[\w.-]+)?/.exec(text)?.[0] ?? [];

/** Yarn's, pnpm's and Bun's locks: first the entry for this very range, then any entry for the package. */
function lockedInText(lock: string, name: string, range: string): string[] {
  const [key, wanted] = [escaped(name), escaped(range)];
  const yarn = (spec: string) => `^(?:\\S.*, )?"?${key}@(?:npm:)?${spec}"?(?:, .*)?:\\n +version:? (.+)`;
  return [
    yarn(wanted),
    `^ +'?${key}'?:\\n +specifier: '?${wanted}'?\\n +version: (.+)`,
    yarn('[^,\\n]*'),
    `(?:^  '?/?|\\[")${key}[@/](\\d[^\\s(_]*)`,
  ].flatMap((pattern) => captures(lock, pattern));
}

/** Reads what a source's package.json and lock files say of its npm dependencies. */
export function dependenciesIn(tree: Tree) {
  const json = memo((path: string) => parsed(tree.text(path)));

  function lockedIn(folder: string, member: string, name: string, range: string): string[] {
    const npm = ['npm-shrinkwrap.json', 'package-lock.json'].flatMap((file) => {
      const lock = json(posix.join(folder, file));
      return [
        valueAt(
          lock,
          'packages',
          posix.join(posix.relative(folder, member), 'node_modules', name),
          'version',
        ),
        valueAt(lock, 'packages', `node_modules/${name}`, 'version'),
        valueAt(lock, 'dependencies', name, 'version'),
      ];
    });
    const others = ['yarn.lock', 'pnpm-lock.yaml', 'bun.lock'].flatMap((file) =>
      lockedInText(tree.text(posix.join(folder, file)), name, range),
    );
    return [...stringsIn(npm), ...others].flatMap(versionIn);
  }

  return {
    /** The range that the nearest package.json to name the package gives. */
    declared: (importer: string, name: string) =>
      foldersAbove(importer).flatMap(
        (folder) => declaredIn(json(posix.join(folder, 'package.json')), name) ?? [],
      )[0],

    /** The locked version, unless the lock has fallen behind the range. */
    locked(importer: string, name: string, range = '*'): string | undefined {
      const folders = foldersAbove(importer);
      const member = folders.find((folder) => tree.find(posix.join(folder, 'package.json'))) ?? '.';
      const plain = semver.validRange(range.replace(/^npm:.+@/, '')) ?? '*';
      return folders
        .flatMap((folder) => lockedIn(folder, member, name, range))
        .find((version) => plain === '*' || semver.satisfies(version, plain));
    },
  };
}
