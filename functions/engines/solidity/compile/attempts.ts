import type { Closure } from './closure.ts';
import type { Guesses } from './packages.ts';
import { allows, compilersFor } from './solc-releases.ts';

/** One way to compile a file: a compiler, and a version of each library. */
export interface Attempt {
  version: string;
  closure: Closure;
}

const MAX_GUESSES = 40;

export const rangesOf = (closure: Closure) => [
  ...new Set(closure.flatMap(({ pragmas }) => pragmas.map(({ range }) => range))),
];

function missingImport(closure: Closure): string | undefined {
  for (const { name, imports } of closure) {
    const missing = imports.find(({ file }) => !file);
    if (!missing) continue;
    const importer = name === closure[0]?.name ? 'It' : name;
    return `${importer} imports "${missing.written}", but ${missing.problem ?? 'the source has no such file'}`;
  }
  return undefined;
}

/** Why a closure can't be given to any compiler. */
export function obstacleIn(closure: Closure): string {
  const pragmas = closure.flatMap(({ name, pragmas }) => pragmas.map(({ text }) => ({ name, text })));
  const distinct = pragmas.filter(
    ({ text }, index) => pragmas.findIndex((other) => other.text === text) === index,
  );
  const demands = distinct.map(({ name, text }) => `"pragma ${text}" in ${name}`).join(' and ');
  return missingImport(closure) ?? `No available compiler satisfies ${demands}`;
}

/** The closures that differ in their guessed libraries, newest versions first. Most files have just one. */
async function* closuresOf(read: (guesses: Guesses) => Promise<Closure>): AsyncGenerator<Closure> {
  const queue = new Map<string, Guesses>([['', {}]]);
  for (const guesses of queue.values()) {
    const closure = await read(guesses);
    const imports = closure.flatMap((file) => file.imports);
    const missing = imports.find(({ file }) => !file);
    if (!missing) yield closure;
    for (const { guessed } of missing ? [missing] : imports) {
      if (!guessed || queue.size >= MAX_GUESSES) continue;
      const next = { ...guesses, [guessed]: (guesses[guessed] ?? 0) + 1 };
      queue.set(Object.entries(next).sort().join(), next);
    }
  }
}

/**
 * The ways to compile a file, best first. Older libraries are tried with the compiler that the project
 * asks for before any other compiler is, and with their likeliest compiler before the less likely ones.
 */
export async function* attemptsFor(
  read: (guesses: Guesses) => Promise<Closure>,
  preferred: string[],
): AsyncGenerator<Attempt, undefined> {
  const unasked: Attempt[] = [];
  const fallbacks: Attempt[] = [];
  for await (const closure of closuresOf(read)) {
    const [best, ...rest] = compilersFor(rangesOf(closure), preferred).map((version) => ({
      version,
      closure,
    }));
    if (!best) continue;
    if (preferred.length === 0 || isPreferred(preferred, best.version)) yield best;
    else unasked.push(best);
    fallbacks.push(...rest);
  }
  yield* unasked;
  yield* fallbacks;
}

export const isPreferred = (preferred: string[], version: string) =>
  preferred.some((range) => allows([range], version));
