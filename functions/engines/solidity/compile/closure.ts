import { posix } from 'node:path';
import { memo } from '#functions/engines/memo.ts';
import { directivesOf } from '#functions/engines/solidity/syntax/directives.ts';
import type { ImportContext, ImportResolver } from './imports.ts';
import type { FileRef, Guesses, Resolution } from './packages.ts';
import { prepare } from './prepare.ts';
import type { Projects } from './project.ts';
import { foldersAbove, type Tree } from './tree.ts';

/** A file that is ready for solc. */
export interface PreparedFile {
  name: string;
  content: string;
  /** Its version pragmas, as written and as ranges. */
  pragmas: { text: string; range: string }[];
  imports: (Resolution & { written: string })[];
}

/** A file and all that it imports, directly or not. The file itself comes first. */
export type Closure = PreparedFile[];

/** The source-unit name of a file. A package's carries its version, since a source may use several. */
export const nameOf = (file: FileRef) =>
  file.package ? `${file.package.name}@${file.package.version}/${file.path}` : file.path;

/** Gives a function that gathers a file's closure. Files of one project and package share the work. */
export function closureReader(tree: Tree, projects: Projects, resolve: ImportResolver) {
  async function read(file: FileRef, context: ImportContext): Promise<PreparedFile> {
    const name = nameOf(file);
    const text = (file.package?.tree ?? tree).text(file.path);
    const directives = directivesOf(text);
    const imports: PreparedFile['imports'] = [];
    for (const { path } of directives.imports)
      imports.push({ ...(await resolve(path, file, context)), written: path });
    const renames = imports.map(({ file: found, written }) => {
      const bySolc = written.startsWith('.') ? posix.join(posix.dirname(name), written) : written;
      return found && nameOf(found) !== bySolc ? nameOf(found) : undefined;
    });
    const pragmas = directives.pragmas.flatMap(({ text: written, range }) =>
      range ? { text: written, range } : [],
    );
    return { name, content: prepare(text, renames), pragmas, imports };
  }

  const readerFor = memo((_key: string, context: ImportContext) =>
    memo((_name: string, file: FileRef) => read(file, context)),
  );

  return async (target: string, guesses: Guesses): Promise<Closure> => {
    const project = projects.of(target);
    const manifests = foldersAbove(target).map((folder) => posix.join(folder, 'package.json'));
    const owner =
      manifests.find((manifest) => tree.find(manifest)) ?? posix.join(project.folder, 'package.json');
    const reader = readerFor(JSON.stringify([project.folder, owner, guesses]), { project, owner, guesses });
    const found = new Map<string, FileRef>([[target, { path: target }]]);
    const closure: Closure = [];
    for (const [name, file] of found) {
      const prepared = await reader(name, file);
      closure.push(prepared);
      for (const { file: next } of prepared.imports) if (next) found.set(nameOf(next), next);
    }
    return closure;
  };
}
