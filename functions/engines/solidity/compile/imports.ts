import { posix } from 'node:path';
import { memo } from '#functions/engines/memo.ts';
import { absentAtAddress, absentFrom, submoduleOf } from './libraries.ts';
import { type FileRef, type Guesses, packagesFor, type Resolution } from './packages.ts';
import type { Project, Projects } from './project.ts';
import { remap } from './remappings.ts';
import { foldersAbove, parsed, type Tree, valueAt } from './tree.ts';

/** What an import's meaning depends on, besides the file that it is in. */
export interface ImportContext {
  /** The project of the file being compiled, whose settings also rule the libraries that it imports. */
  project: Project;
  /** A path in the client's folder from which the compiled file looks for package.json. */
  owner: string;
  guesses: Guesses;
}

export type ImportResolver = (path: string, importer: FileRef, context: ImportContext) => Promise<Resolution>;

const MAX_LIBRARY_DEPTH = 3;
const isRelative = (path: string) => /^\.\.?\//.test(path);

/** Finds imports as Foundry, Hardhat, Truffle and Remix would, in the source first and then on npm. */
export function importResolver(
  tree: Tree,
  projects: Projects,
  files: string[],
  log: (line: string) => void,
): ImportResolver {
  const packages = packagesFor(tree, log);
  const byLowerCase = new Map(files.map((file) => [file.toLowerCase(), file]));
  const workspaces = files
    .filter((file) => posix.basename(file) === 'package.json' && !file.includes('node_modules/'))
    .map((file) => ({ name: valueAt(parsed(tree.text(file)), 'name'), folder: posix.dirname(file) }));

  /** The libraries of a project, and then theirs. */
  const librariesOf = memo((project: Project): Project[] => {
    const levels = [[project]];
    while (levels.length <= MAX_LIBRARY_DEPTH) {
      const libs = (levels.at(-1) ?? [])
        .flatMap(({ libs }) => libs)
        .filter((lib) => !lib.endsWith('node_modules'));
      levels.push(libs.flatMap((lib) => tree.list(lib).map((name) => projects.at(posix.join(lib, name)))));
    }
    return levels.slice(1).flat();
  });

  /** Foundry's automatic remappings: a library answers to its folder's name, and lends its own remappings. */
  function inLibraries(path: string, importer: string, project: Project): string[] {
    const [name = '', ...rest] = path.split('/');
    const libraries = librariesOf(project);
    const nested = libraries.map(({ folder }) => folder).filter((folder) => posix.basename(folder) === name);
    const named = [...project.libs.map((lib) => posix.join(lib, name)), ...nested];
    return [
      ...named.flatMap((folder) =>
        ['src', 'contracts', ''].map((sources) => posix.join(folder, sources, ...rest)),
      ),
      ...libraries.flatMap(({ remappings }) => remap(remappings, importer, path)),
    ];
  }

  /** Every place in the source where the import may be, best first. */
  function placesFor(path: string, importer: string, project: Project): string[] {
    if (isRelative(path)) return [posix.join(posix.dirname(importer), path)];
    const own = projects.of(importer);
    const above = foldersAbove(importer);
    // From inside a package, a bare path names a package and never one of the importer's own folders.
    const below = (folders: string[]) =>
      folders.filter((folder) => !folder.includes('node_modules')).map((folder) => posix.join(folder, path));
    return [
      ...[project, own].flatMap(({ remappings }) => remap(remappings, importer, path)),
      ...below([own.folder, project.folder]),
      ...above.map((folder) => posix.join(folder, 'node_modules', path)),
      ...inLibraries(path, importer, project),
      ...below(above),
      ...workspaces
        .filter(({ name }) => path.startsWith(`${name}/`))
        .map(({ name, folder }) => posix.join(folder, path.slice(String(name).length))),
    ];
  }

  /** Explorers' downloads may put every file in one folder, under its bare name or with `_` for each slash. */
  function flattenedBeside(importer: string, path: string): string | undefined {
    const folder = posix.dirname(importer);
    const tail = path.replace(/^(\.\.?\/)+/, '');
    const names = tree.list(folder).filter((name) => name !== posix.basename(importer));
    const joined = names.filter((name) => `_${name}`.endsWith(`_${tail.replaceAll('/', '_')}`));
    const [name] = joined.length === 1 ? joined : names.filter((each) => each === posix.basename(tail));
    return name && tree.find(posix.join(folder, name));
  }

  async function outsideSource(places: string[], path: string, importer: FileRef, context: ImportContext) {
    const { owner, guesses } = context;
    const atAddress = absentAtAddress(path);
    if (atAddress) return packages.standIn(atAddress, guesses);
    let problem: string | undefined;
    for (const place of new Set(places.filter((inside) => !inside.startsWith('../')))) {
      const inPackage = /^(?:.*\/)?node_modules\/(.+)/.exec(place)?.[1];
      const absent = inPackage ? undefined : absentFrom(tree, place);
      if (absent) return packages.standIn(absent, guesses);
      const found = inPackage ? await packages.imported(inPackage, owner, importer.package, guesses) : {};
      if (found.file || found.problem) return found;
      const submodule = submoduleOf(tree, place);
      if (submodule)
        problem ??= `the git submodule ${submodule.folder} is empty. Upload the code with its submodules, or mount that library`;
    }
    return { problem };
  }

  return async (written, importer, context) => {
    const path = written.replace(/\\+/g, '/');
    const { package: within } = importer;
    if (within) {
      const own = within.tree.find(
        isRelative(path)
          ? posix.join(posix.dirname(importer.path), path)
          : path.replace(`${within.name}/`, ''),
      );
      if (own) return { file: { path: own, package: within } };
    }
    const from = within
      ? posix.join(posix.dirname(context.owner), 'node_modules', within.name, importer.path)
      : importer.path;
    const places = placesFor(path, from, context.project);
    // Code written on macOS or Windows may get the letter case of a path wrong.
    const spellings = [...places, ...places.flatMap((place) => byLowerCase.get(place.toLowerCase()) ?? [])];
    for (const place of spellings) {
      const found = tree.find(place);
      if (found) return { file: { path: found } };
    }
    const outside = await outsideSource(places, path, importer, context);
    const beside =
      outside.file || outside.guessed || within ? undefined : flattenedBeside(importer.path, path);
    if (!beside) return outside;
    const folder = posix.dirname(beside);
    const warning = `The files${folder === '.' ? '' : ` in ${folder}`} have lost their folders, so imports were matched by name.`;
    return { file: { path: beside }, warning };
  };
}
