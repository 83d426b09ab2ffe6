import { existsSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { mkdtemp, realpath } from 'node:fs/promises';
import { basename, dirname, join, posix, relative, resolve, sep } from 'node:path';
import { isProjectSettings } from '#functions/engines/solidity/compile/project.ts';
import { directivesOf } from '#functions/engines/solidity/syntax/directives.ts';
import { extractPack } from '#functions/engines/sources/extract.ts';
import { languageOf } from '#functions/engines/sources/languages.ts';
import { packSource } from '#functions/engines/sources/pack.ts';
import { decodeText } from '#functions/engines/sources/text.ts';
import { openWorkspace, type Workspace } from '#functions/runner/workspace.ts';
import { listFolder } from './archive-folder.ts';

const pathFrom = (folder: string, path: string) => relative(folder, path).split(sep).join('/');

function namesIn(folder: string): string[] {
  try {
    return readdirSync(folder);
  } catch {
    return [];
  }
}

/** The nearest folder, from this one up to its repository's top, that holds a file of some kind. */
function nearestWith(isWanted: (name: string) => boolean, folder: string): string | undefined {
  const names = namesIn(folder);
  if (names.some(isWanted)) return folder;
  return names.includes('.git') || dirname(folder) === folder
    ? undefined
    : nearestWith(isWanted, dirname(folder));
}

/** The folder around a lone file: its project's, widened to hold the Solidity files that it imports by relative path. */
function rootAround(file: string): string {
  const folder = dirname(file);
  let root =
    nearestWith(isProjectSettings, folder) ??
    nearestWith((name) => name === 'package.json', folder) ??
    folder;
  const reached = new Set([file]);
  for (const importer of reached) {
    while (pathFrom(root, importer).startsWith('../')) root = dirname(root);
    for (const { path } of directivesOf(decodeText(readFileSync(importer))).imports) {
      const imported = resolve(dirname(importer), path);
      if (/^\..*\.sol$/.test(path) && statSync(imported, { throwIfNoEntry: false })?.isFile())
        reached.add(imported);
    }
  }
  return root;
}

/** Results name files from `base`, the folder that the user pointed at, while imports may come from all of `root`. */
function inPlace(root: string, base: string, files: string[], scratch: string): Workspace {
  const prefix = pathFrom(root, base);
  const nameOf = (path: string) => path.slice(prefix ? prefix.length + 1 : 0);
  return openWorkspace(
    { root, prefix, base: prefix, files: files.map((file) => posix.join(prefix, file)), nameOf },
    scratch,
  );
}

/** Opens a folder or a source file where it is, and unpacks anything else as the server would. */
export async function openPath(given: string, scratch: string): Promise<Workspace> {
  if (!existsSync(given)) throw new Error(`There is no file or folder at ${given}`);
  const path = await realpath(given);
  if (statSync(path).isDirectory()) {
    const files = (await listFolder(path)).files
      .map((file) => file.path)
      .filter((file) => !/(^|\/)node_modules\//.test(file));
    // A crate's settings and lock file may be those of a workspace around it.
    const isRoot = existsSync(join(path, 'Cargo.toml'))
      ? (name: string) => name === 'Cargo.lock'
      : isProjectSettings;
    return inPlace(nearestWith(isRoot, path) ?? path, path, files, scratch);
  }
  if (languageOf(basename(path)) === 'Solidity')
    return inPlace(rootAround(path), dirname(path), [basename(path)], scratch);

  const folder = await mkdtemp(join(scratch, 'source-'));
  const packFile = `${folder}.pack`;
  const { manifest } = await packSource({ file: path, name: basename(given), packFile });
  await extractPack({ manifest, packFile, folder });
  return inPlace(
    folder,
    folder,
    manifest.files.map((file) => file.path),
    scratch,
  );
}
