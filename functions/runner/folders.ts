import { posix } from 'node:path';
import { contractsDir } from '#shared/catalogue/parameters.ts';
import { isUnder } from '#shared/domain/sources/source.ts';
import type { Workspace } from './workspace.ts';

type Env = Record<string, string | undefined>;

const folderOf = (...parts: string[]) => posix.join('/', ...parts).replace(/^\/|\/$/g, '');

/** The files that PROJECT_DIR and CONTRACTS_DIR leave to analyse. */
export function chosenFiles(
  { files, prefix, base }: Pick<Workspace, 'files' | 'prefix' | 'base'>,
  { PROJECT_DIR, CONTRACTS_DIR = '.' }: Env,
): string[] {
  const project = PROJECT_DIR === undefined ? prefix : folderOf(base, PROJECT_DIR);
  const under = (folder: string) => files.filter((file) => isUnder(folder, file));
  const chosen = under(folderOf(project, CONTRACTS_DIR));
  // Foundry projects keep their contracts elsewhere, and the default must not fail them.
  return chosen.length === 0 && CONTRACTS_DIR === contractsDir.default ? under(project) : chosen;
}

/** Ends a sentence with the folder that the request chose, if it chose one. */
export function whereChosen({ PROJECT_DIR = '', CONTRACTS_DIR = '' }: Env): string {
  const folder = folderOf(PROJECT_DIR, CONTRACTS_DIR === contractsDir.default ? '' : CONTRACTS_DIR);
  return folder && ` in ${folder}`;
}
