import { randomUUID } from 'node:crypto';
import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { compileSolidity } from '#functions/checks/solidity/compile.ts';
import { memo } from '#functions/checks/solidity/memo.ts';

export type Log = (line: string) => void;

/** A source on disk, ready to be checked. */
export interface Workspace {
  /** The folder that holds the source. */
  root: string;
  /** The files to analyse. */
  files: string[];
  /** Turns a path from `root` into what the results call that file. */
  nameOf(path: string): string;
  /** The path of a file that holds the `Compilation`. Checks that ask for the same compiler share it. */
  compilation(env: Record<string, string>, log: Log): Promise<string>;
}

export function openWorkspace(
  { alsoAnalyse, ...source }: Omit<Workspace, 'compilation'> & { alsoAnalyse?: string[] },
  scratch: string,
): Workspace {
  const compiled = memo(async (SOLC_VERSION: string, log: Log) => {
    const { root, files } = source;
    const compilation = await compileSolidity({ root, files, alsoAnalyse, env: { SOLC_VERSION }, log });
    const path = join(scratch, `${randomUUID()}.json`);
    await writeFile(path, JSON.stringify(compilation));
    return path;
  });
  return { ...source, compilation: (env, log) => compiled(env.SOLC_VERSION ?? '', log) };
}
