import { copyFile, mkdir, writeFile } from 'node:fs/promises';
import { dirname, join, posix } from 'node:path';
import { nameOf } from '#functions/engines/solidity/compile/closure.ts';
import { prepare } from '#functions/engines/solidity/compile/prepare.ts';
import type { ForgeProject, Plan } from './plan.ts';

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

/**
 * Writes the project that forge is given: the planned files with each import made relative, so that it builds
 * what the other checks read; Assay's own settings; and the client's data files, if its tests may read them.
 */
export async function stageProject(project: ForgeProject, plan: Plan, into: string): Promise<void> {
  const { root, tree, files, folder, settings } = project;
  async function placeFor(name: string): Promise<string> {
    await mkdir(dirname(join(into, name)), { recursive: true });
    return join(into, name);
  }
  await writeFile(await placeFor('foundry.toml'), settings.toml);
  for (const { name, content, imports } of plan.files) {
    const staged = stagedName(project, name);
    const relativeNames = imports.map(({ file }) => {
      const path = file && posix.relative(posix.dirname(staged), stagedName(project, nameOf(file)));
      return path?.replace(/^(?!\.\.\/)/, './');
    });
    await writeFile(await placeFor(staged), prepare(content, relativeNames));
  }
  if (!settings.readsFiles && !plan.files.some(({ content }) => content.includes('fs_permissions'))) return;
  for (const file of files) {
    const [name, found] = [posix.relative(folder, file), tree.find(file)];
    if (found && !/\.(sol|vy|yul)$/.test(name) && !NEVER_COPIED.test(name))
      await copyFile(join(root, found), await placeFor(name));
  }
}
