import { copyFile, mkdir, readdir, readFile, writeFile } from 'node:fs/promises';
import { dirname, join, posix } from 'node:path';
import { nameOf } from '#functions/engines/solidity/compile/closure.ts';
import { prepare } from '#functions/engines/solidity/compile/prepare.ts';
import type { ForgeProject, Plan } from './plan.ts';
import { librarySettings } from './settings.ts';

/** For packages from npm, and files from above the project's folder. Under `lib`, forge takes them for libraries. */
const BORROWED = 'lib/borrowed';

/** Forge reads settings from some of these, and `.env` can name another settings file. */
const NEVER_COPIED = /(^|\/)(\.[^/]+|foundry\.toml|remappings\.txt|node_modules)(\/|$)/;

/** A path from the project's folder. An import of `.env`, say, must not put that file where forge reads it. */
export const stagedName = ({ folder, tree }: ForgeProject, name: string) =>
  name.endsWith('.sol') && tree.find(name) && !posix.relative(folder, name).startsWith('../')
    ? posix.relative(folder, name)
    : posix.join(BORROWED, name);

/** The path in the source of a file that forge names. */
export const sourceName = ({ folder }: ForgeProject, staged: string) =>
  staged.startsWith(`${BORROWED}/`) ? staged.slice(BORROWED.length + 1) : posix.join(folder, staged);

type Place = (name: string) => Promise<string>;

/** Whether the client's own forge could build these files: it is a Foundry project, and they are all in its folder. */
export const mayBuildAsWritten = (project: ForgeProject, { files, notes }: Plan) =>
  notes.length === 0 &&
  project.tree.find(posix.join(project.folder, 'foundry.toml')) !== undefined &&
  files.every(({ name }) => !stagedName(project, name).startsWith(`${BORROWED}/`));

/** Each import is made relative, so that forge builds what the other checks read. */
export function rewrittenFiles(project: ForgeProject, plan: Plan): Map<string, string> {
  const files = new Map([['foundry.toml', project.settings.toml('rewritten')]]);
  for (const { name, content, imports } of plan.files) {
    const staged = stagedName(project, name);
    const relativeNames = imports.map(({ file }) => {
      const path = file && posix.relative(posix.dirname(staged), stagedName(project, nameOf(file)));
      return path?.replace(/^(?!\.\.\/)/, './');
    });
    files.set(staged, prepare(content, relativeNames));
  }
  return files;
}

/**
 * Gives the client's own bytecode, whose last bytes hash the files, their paths and every remapping. Forge works
 * remappings out from the folders that hold Solidity, so each of the libraries' has at least an empty file.
 */
async function stageAsWritten(project: ForgeProject, plan: Plan, placeFor: Place): Promise<void> {
  const { root, tree, folder, settings } = project;
  const textOf = (name: string) => tree.text(posix.join(folder, name));
  const write = async (name: string, content: string | Buffer) => writeFile(await placeFor(name), content);
  async function outline(library: string): Promise<void> {
    if (tree.list(posix.join(folder, library)).length === 0) return;
    const entries = await readdir(join(root, folder, library), { withFileTypes: true });
    const solidity = entries.find((entry) => entry.isFile() && entry.name.endsWith('.sol'));
    for (const entry of entries.filter(({ name }) => !name.startsWith('.'))) {
      const name = posix.join(library, entry.name);
      if (entry.isDirectory()) await outline(name);
      else if (entry.name === 'foundry.toml') await write(name, librarySettings(textOf(name)));
      else if (entry.name === 'remappings.txt') await write(name, textOf(name));
      else if (entry === solidity) await write(name, '');
    }
  }
  for (const library of settings.libs) await outline(library);
  await write('foundry.toml', settings.toml('as written'));
  if (textOf('remappings.txt')) await write('remappings.txt', textOf('remappings.txt'));
  for (const { name } of plan.files)
    await write(
      stagedName(project, name),
      name === project.added ? tree.text(name) : await readFile(join(root, name)),
    );
}

/** Writes the project that forge is given: the planned files, Assay's own settings, and the client's data files if its tests may read them. */
export async function stageProject(project: ForgeProject, plan: Plan, into: string): Promise<void> {
  const { root, tree, files, folder, settings } = project;
  async function placeFor(name: string): Promise<string> {
    await mkdir(dirname(join(into, name)), { recursive: true });
    return join(into, name);
  }
  if (plan.asWritten) await stageAsWritten(project, plan, placeFor);
  else for (const [name, text] of rewrittenFiles(project, plan)) await writeFile(await placeFor(name), text);
  if (!settings.readsFiles && !plan.files.some(({ content }) => content.includes('fs_permissions'))) return;
  for (const file of files) {
    const [name, found] = [posix.relative(folder, file), tree.find(file)];
    if (found && !/\.(sol|vy|yul)$/.test(name) && !NEVER_COPIED.test(name))
      await copyFile(join(root, found), await placeFor(name));
  }
}
