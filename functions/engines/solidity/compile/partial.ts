import { withoutComments } from '#functions/engines/solidity/syntax/directives.ts';
import { parseSolidity } from '#functions/engines/solidity/syntax/parse.ts';
import { solcVersions } from '#shared/catalogue/solc-versions.ts';
import { countOf } from '#shared/domain/common/format.ts';
import { rangesOf } from './attempts.ts';
import { type Closure, nameOf, type PreparedFile } from './closure.ts';
import type { CompilationUnit } from './compilation.ts';
import type { Guesses } from './packages.ts';
import { compilersFor } from './solc-releases.ts';
import { STAND_INS_FILE, standIns } from './stand-ins.ts';

type ClosureReader = (target: string, guesses: Guesses) => Promise<Closure>;

const [NEWEST = ''] = solcVersions;

const importsIn = (closure: Closure) => closure.flatMap(({ imports }) => imports);

/** A file's closure with the generation of each guessed library that suits its pragmas and lacks the fewest files. */
export async function fullestClosure(target: string, closureOf: ClosureReader): Promise<Closure> {
  const hasCompiler = (closure: Closure) => compilersFor(rangesOf(closure), []).length > 0;
  const closures: Closure[] = [];
  const guesses: Record<string, number> = {};
  let unfit: Set<string>;
  do {
    const closure = await closureOf(target, { ...guesses });
    closures.push(closure);
    const suspects = hasCompiler(closure)
      ? importsIn(closure).filter(({ file }) => !file)
      : importsIn(closure);
    unfit = new Set(suspects.flatMap(({ guessed }) => guessed ?? []));
    for (const family of unfit) guesses[family] = (guesses[family] ?? 0) + 1;
  } while (unfit.size > 0);
  const faults = (closure: Closure) =>
    importsIn(closure).filter(({ file }) => !file).length + (hasCompiler(closure) ? 0 : 0.5);
  return closures.reduce((best, closure) => (faults(closure) < faults(best) ? closure : best));
}

/** A file with a syntax error is left out: findings in what remains of it would rest on too little. */
function parse(files: PreparedFile[]): CompilationUnit['sources'] {
  return Object.fromEntries(
    files.flatMap(({ name, content, imports }) => {
      // Read as Latin-1, a text's offsets count bytes, as solc's do.
      const { root: ast, hasErrors } = parseSolidity(Buffer.from(content).toString('latin1'));
      const imported = imports.map(({ file, written }) => (file ? nameOf(file) : written));
      return hasErrors ? [] : [[name, { id: 0, ast, content, imports: imported }]];
    }),
  );
}

/** Parses files that don't compile, with whatever they import that can be found: one unit for each series of solc. */
export async function parsePartially(
  targets: string[],
  closureOf: ClosureReader,
  log: (line: string) => void,
): Promise<CompilationUnit[]> {
  const groups = new Map<string, { solcVersion: string; targets: string[]; files: PreparedFile[] }>();
  for (const target of targets) {
    const closure = await fullestClosure(target, closureOf).catch(() => []);
    // A file of nothing but imports would pass for analysed.
    if (!/\b(contract|library|interface|function)\b/.test(withoutComments(closure[0]?.content ?? '')))
      continue;
    const solcVersion =
      compilersFor(rangesOf(closure), [])[0] ?? compilersFor(rangesOf(closure.slice(0, 1)), [])[0] ?? NEWEST;
    const series = solcVersion.slice(0, 3);
    const group = groups.get(series) ?? { solcVersion, targets: [], files: [] };
    group.targets.push(target);
    group.files.push(...closure);
    groups.set(series, group);
  }

  const units: CompilationUnit[] = [];
  for (const { solcVersion, files, ...group } of groups.values()) {
    log(`Parsing ${countOf(group.targets.length, 'file')} that could not be compiled`);
    const standIn = { name: STAND_INS_FILE, content: standIns, pragmas: [], imports: [] };
    const distinct = new Map([...files, standIn].map((file) => [file.name, file]));
    const sources = parse([...distinct.values()]);
    const parsed = group.targets.filter((target) => Object.hasOwn(sources, target));
    if (parsed.length > 0) units.push({ solcVersion, sources, targets: parsed, isPartial: true });
  }
  return units;
}
