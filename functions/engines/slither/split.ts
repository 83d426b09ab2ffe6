import type { CompilationUnit } from '#functions/engines/solidity/compile/compilation.ts';
import { withoutComments } from '#functions/engines/solidity/syntax/directives.ts';

const DECLARATION = /(?<![\w$.])(?:contract|library)\s+([\w$]+)\s*(?:is\b|layout\b|\{)/g;

interface Part {
  targets: string[];
  /** The file that declares each contract name. */
  owners: Map<string, string>;
}

/** Some files, and all that they import. */
export function closureOf({ sources }: CompilationUnit, files: string[]): Set<string> {
  const closure = new Set(files);
  for (const name of closure) for (const imported of sources[name]?.imports ?? []) closure.add(imported);
  return closure;
}

/** The part of a unit that some of its targets need. */
export function narrowed(unit: CompilationUnit, targets: string[]): CompilationUnit {
  const needed = closureOf(unit, targets);
  const sources = Object.entries(unit.sources).filter(([name]) => needed.has(name));
  return { ...unit, targets, sources: Object.fromEntries(sources) };
}

/**
 * Splits a unit where its targets give different contracts one name, as flattened files do. Slither tells
 * some results apart by names alone, and would drop those in the second contract as repeats.
 */
export function withDistinctNames(unit: CompilationUnit): CompilationUnit[] {
  const declared = new Map(
    unit.targets.map((file) => {
      const code = withoutComments(unit.sources[file]?.content ?? '');
      return [file, [...code.matchAll(DECLARATION)].map(([, name = '']) => name)];
    }),
  );
  const parts: Part[] = [];
  const unplaced = new Set(unit.targets);
  // A base contract stays with what inherits it, or its state and functions would look unused.
  const closures = unit.targets
    .map((file) => [...closureOf(unit, [file])])
    .sort((a, b) => b.length - a.length);
  for (const closure of closures) {
    const targets = closure.filter((file) => unplaced.delete(file));
    if (targets.length === 0) continue;
    const names = closure.flatMap((file) => declared.get(file)?.map((name) => ({ name, file })) ?? []);
    const fitting = parts.find(({ owners }) =>
      names.every(({ name, file }) => (owners.get(name) ?? file) === file),
    );
    const part: Part = fitting ?? { targets: [], owners: new Map() };
    if (!fitting) parts.push(part);
    part.targets.push(...targets);
    for (const { name, file } of names) part.owners.set(name, file);
  }
  return parts.map(({ targets }) => narrowed(unit, targets.sort()));
}
