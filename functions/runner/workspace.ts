import { randomUUID } from 'node:crypto';
import { readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { memo } from '#functions/engines/memo.ts';
import { compileBytecode } from '#functions/engines/solidity/compile/bytecode.ts';
import { compilationOf } from '#functions/engines/solidity/compile/compilation.ts';
import { readSolidity } from '#functions/engines/solidity/compile/compile.ts';
import { languageOf } from '#functions/engines/sources/languages.ts';
import { AUTO } from '#shared/catalogue/parameters.ts';

export type Log = (line: string) => void;

/** A source on disk, ready to be checked. */
export interface Workspace {
  /** The folder that holds the source. */
  root: string;
  /** The folder in `root` that holds the files to analyse. */
  prefix: string;
  /** The folder in `root` from which the user counts paths. */
  base: string;
  /** The files to analyse. */
  files: string[];
  /** Side code among them that people have put in scope. */
  alsoAnalyse?: string[];
  /** Those among them that people have taken out of scope. */
  outOfScope?: string[];
  /** Turns a path from `root` into what the results call that file. */
  nameOf(path: string): string;
  /** The path of a file that holds the `Reading`. Checks that ask for the same files and compiler share it. */
  compilation(files: string[], env: Record<string, string>, log: Log): Promise<string>;
  /** The same for the `Bytecode`. */
  bytecode(files: string[], env: Record<string, string>, log: Log): Promise<string>;
}

export function openWorkspace(
  source: Omit<Workspace, 'compilation' | 'bytecode'>,
  scratch: string,
): Workspace {
  /** Makes something once for each set of Solidity files and compiler. */
  function shared(
    make: (...request: Parameters<Workspace['compilation']>) => Promise<unknown>,
  ): Workspace['compilation'] {
    const made = memo(async (_key: string, work: () => Promise<unknown>) => {
      const path = join(scratch, `${randomUUID()}.json`);
      await writeFile(path, JSON.stringify(await work()));
      return path;
    });
    return (files, { SOLC_VERSION: asked = AUTO }, log) => {
      const key = JSON.stringify([asked, files.filter((file) => languageOf(file) === 'Solidity')]);
      return made(key, () => make(files, asked === AUTO ? {} : { SOLC_VERSION: asked }, log));
    };
  }
  const { root, alsoAnalyse } = source;
  const compilation = shared((files, env, log) => readSolidity({ root, files, alsoAnalyse, env, log }));
  const bytecode = shared(async (files, env, log) =>
    compileBytecode(
      compilationOf(JSON.parse(await readFile(await compilation(files, env, log), 'utf8'))),
      root,
      log,
    ),
  );
  return { ...source, compilation, bytecode };
}
