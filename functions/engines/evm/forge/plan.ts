import { posix } from 'node:path';
import { obstacleIn, rangesOf } from '#functions/engines/solidity/compile/attempts.ts';
import {
  type Closure,
  closureReader,
  type PreparedFile,
} from '#functions/engines/solidity/compile/closure.ts';
import { importResolver } from '#functions/engines/solidity/compile/imports.ts';
import { type Projects, projectsIn } from '#functions/engines/solidity/compile/project.ts';
import { allows, compilersFor } from '#functions/engines/solidity/compile/solc-releases.ts';
import { foldersAbove, type Tree, treeAt } from '#functions/engines/solidity/compile/tree.ts';
import { splitLines } from '#shared/domain/common/lines.ts';
import { isUnder } from '#shared/domain/sources/source.ts';
import { type ForgeSettings, forgeSettings } from './settings.ts';

/** A client's project, as forge is to see it. Its paths count from the source's root. */
export interface ForgeProject {
  root: string;
  tree: Tree;
  projects: Projects;
  closureOf: ReturnType<typeof closureReader>;
  /** Every file of the source that the check was given. */
  files: string[];
  /** A test file of Assay's, which only `tree` has. */
  added?: string;
  folder: string;
  settings: ForgeSettings;
  deadline: number;
  log(line: string): void;
}

type Source = Pick<ForgeProject, 'root' | 'files' | 'deadline' | 'log'>;

/** The project in a folder of the source. */
export function forgeProject(
  { root, files, deadline, log }: Source,
  folder: string,
  tree = treeAt(root),
): ForgeProject {
  const projects = projectsIn(tree);
  const closureOf = closureReader(tree, projects, importResolver(tree, projects, files, log));
  return {
    root,
    files,
    deadline,
    log,
    tree,
    projects,
    closureOf,
    folder,
    settings: forgeSettings(tree, folder),
  };
}

/** The project with one more test file, which is never written into the source. The client's filters don't apply to it. */
export function withFile(project: ForgeProject, file: string, code: string): ForgeProject {
  const { tree, folder } = project;
  const wider: Tree = {
    list: tree.list,
    find: (path) => (path === file ? file : tree.find(path)),
    text: (path) => (path === file ? `${splitLines(code).join('\n')}\n` : tree.text(path)),
  };
  return {
    ...forgeProject(project, folder, wider),
    added: file,
    settings: forgeSettings(tree, folder, 'unfiltered'),
  };
}

const IN_LIBRARY = /(^|\/)(lib|node_modules|dependencies)\//;

/** The folders of the source's own projects: those that hold its Solidity, and are nobody's library. */
export function projectFolders(tree: Tree, files: string[]): string[] {
  const projects = projectsIn(tree);
  const own = files.filter((file) => file.endsWith('.sol') && !IN_LIBRARY.test(file));
  return [...new Set(own.map((file) => projects.of(file).folder))].sort();
}

/** The source's own project that holds a path, or else its first. */
export function projectAround(source: Source, path: string, tree = treeAt(source.root)): ForgeProject {
  const folders = projectFolders(tree, source.files);
  const around = foldersAbove(path).find((folder) => folders.includes(folder));
  return forgeProject(source, around ?? folders[0] ?? '.', tree);
}

/** The Solidity files in one of a project's folders. */
export function solidityIn(
  { files, folder, settings, projects }: ForgeProject,
  part: 'src' | 'test' | 'script',
) {
  const within = posix.join(folder, settings[part]).replace(/^\.$/, '');
  const isOwn = (file: string) => projects.of(file).folder === folder;
  return files.filter((file) => file.endsWith('.sol') && isUnder(within, file) && isOwn(file));
}

/** One way to build some files: with a version of each library that has to be guessed. */
export interface Plan {
  /** The files and all that they import. */
  files: PreparedFile[];
  compilers: string[];
  /** The files that can't be built, and why. */
  leftOut: { file: string; reason: string }[];
  /** What stands in for the client's libraries. */
  notes: string[];
  /** Forge gets the files untouched, and finds their imports itself. */
  asWritten?: boolean;
}

const importsIn = (closure: Closure) => closure.flatMap(({ imports }) => imports);
const familiesIn = (imports: PreparedFile['imports']) => imports.flatMap(({ guessed }) => guessed ?? []);

function planOf(closures: Map<string, Closure>, preferred: string[]): Plan {
  const plan: Plan = { files: [], compilers: [], leftOut: [], notes: [] };
  // The files with most imports are the most particular, and the compiler that they choose serves the rest.
  for (const [file, closure] of [...closures].sort(([, a], [, b]) => b.length - a.length)) {
    const ranges = rangesOf(closure);
    const compiler =
      plan.compilers.find((known) => allows(ranges, known)) ?? compilersFor(ranges, preferred)[0];
    if (!compiler || importsIn(closure).some((item) => !item.file))
      plan.leftOut.push({ file, reason: obstacleIn(closure) });
    else {
      plan.compilers = [...new Set([...plan.compilers, compiler])];
      plan.files.push(...closure);
    }
  }
  const files = [...new Map(plan.files.map((file) => [file.name, file])).values()];
  return { ...plan, files, notes: [...new Set(importsIn(files).flatMap(({ warning }) => warning ?? []))] };
}

/** The ways to build `entries`, likeliest first. There is one, unless a missing library's version is unknown. */
export async function* plansFor(project: ForgeProject, entries: string[]): AsyncGenerator<Plan> {
  const { projects, closureOf, folder } = project;
  const preferred = projects.at(folder).compilers;
  const suitsCompiler = (closure: Closure) => {
    const [best] = compilersFor(rangesOf(closure), preferred);
    return best && (preferred.length === 0 || preferred.some((range) => allows([range], best)));
  };
  const guesses: Record<string, number> = {};
  const doubtful: Plan[] = [];
  let next: string[];
  do {
    const closures = new Map<string, Closure>();
    for (const entry of entries) closures.set(entry, await closureOf(entry, { ...guesses }));
    const plan = planOf(closures, preferred);
    const unfit = [...closures.values()].flatMap((closure) => {
      const guessed = importsIn(closure).filter((item) => item.guessed);
      return familiesIn(
        guessed.length > 0 && suitsCompiler(closure) ? guessed.filter(({ file }) => !file) : guessed,
      );
    });
    if (unfit.length > 0 || doubtful.some(({ leftOut }) => leftOut.length < plan.leftOut.length))
      doubtful.push(plan);
    else yield plan;
    next = unfit.length > 0 ? unfit : familiesIn(importsIn(plan.files));
    for (const family of new Set(next)) guesses[family] = (guesses[family] ?? 0) + 1;
  } while (next.length > 0);
  yield* doubtful.sort((a, b) => a.leftOut.length - b.leftOut.length).slice(0, 1);
}
