import type { CheckWarning } from '#shared/domain/tasks/check-result.ts';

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
  /** Its files parse but don't compile, so its ASTs have no types or links, and `solcVersion` is only what they ask for. */
  isPartial?: boolean;
}

export interface Compilation {
  units: CompilationUnit[];
  /** Files that would not compile, and compilers or dependencies that had to be substituted. */
  warnings: CheckWarning[];
}

/** All that could be read of a source: what compiles, and partial units for what only parses. */
export interface Reading {
  units: CompilationUnit[];
  substitutions: CheckWarning[];
  /** The files that don't compile, and why. */
  broken: { file: string; reason: string }[];
}

const REASONS_SHOWN = 5;

/** What a check gets of a reading. Partial units go only to one that asks for them. Throws when that leaves nothing. */
export function compilationOf({ broken, ...reading }: Reading, partial?: 'with partial units'): Compilation {
  const units = reading.units.filter(({ isPartial }) => partial || !isPartial);
  if (units.length === 0) {
    const reasons = broken.slice(0, REASONS_SHOWN).map(({ file, reason }) => `${file}: ${reason}`);
    const more = broken.length > REASONS_SHOWN ? [`and ${broken.length - REASONS_SHOWN} more files`] : [];
    throw new Error(['No Solidity file compiles.', ...reasons, ...more].join('\n'));
  }
  const read = new Set(units.flatMap(({ targets }) => targets));
  const limited = broken.map(
    ({ file, reason }): CheckWarning => ({
      file,
      gap: read.has(file) ? 'part' : 'whole',
      reason: `${read.has(file) ? 'Analysed in part' : 'Not analysed'}, as it does not compile. ${reason}`,
    }),
  );
  return { units, warnings: [...limited, ...reading.substitutions] };
}
