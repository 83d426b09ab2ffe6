import type { CheckWarning } from '#shared/domain/check-result.ts';

export interface CompiledSource {
  /** The third number of each `src` in the ASTs. */
  id: number;
  /** The text that solc was given. A `src` counts its UTF-8 bytes, and its lines are those of the client's file. */
  content: string;
  /** solc's compact AST, or its legacy AST up to 0.4.11. */
  ast: unknown;
  /** The names of the sources that it imports, one for each directive. */
  imports: string[];
}

/** Files that one run of one compiler compiled together, without errors. */
export interface CompilationUnit {
  /** Such as "0.8.17". */
  solcVersion: string;
  /** By source-unit name: the path in the client's source, or `package@version/path` for a fetched file. */
  sources: Record<string, CompiledSource>;
  /** The client's files to report on. Each file is the target of one unit; the rest are only imported. */
  targets: string[];
}

export interface Compilation {
  units: CompilationUnit[];
  /** Files that would not compile, and compilers or dependencies that had to be substituted. */
  warnings: CheckWarning[];
}
