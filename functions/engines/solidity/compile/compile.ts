import semver from 'semver';
import { memo } from '#functions/engines/memo.ts';
import { targetsIn } from '#functions/engines/sources/targets.ts';
import { countOf } from '#shared/domain/common/format.ts';
import { messageOf } from '#shared/domain/common/refusal.ts';
import type { CheckWarning } from '#shared/domain/tasks/check-result.ts';
import { type Attempt, attemptsFor, isPreferred, obstacleIn, rangesOf } from './attempts.ts';
import {
  type Batch,
  batchesOf,
  compileBatch,
  type Entry,
  type Failure,
  type Outcome,
  unavailable,
} from './batch.ts';
import { closureReader } from './closure.ts';
import { type CompilationUnit, compilationOf, type Reading } from './compilation.ts';
import { importResolver } from './imports.ts';
import { fullestClosure, parsePartially } from './partial.ts';
import { type Project, projectsIn } from './project.ts';
import { fetchCompiler } from './solc.ts';
import { allows } from './solc-releases.ts';
import { treeAt } from './tree.ts';

export interface CompileInput {
  /** The folder that holds the source. Imports and settings may be anywhere in it, and nowhere else. */
  root: string;
  /** The files to analyse, of any language. */
  files: string[];
  /** Tests, mocks and libraries to analyse, although they are side code. */
  alsoAnalyse?: string[];
  env: Record<string, string>;
  log(line: string): void;
}

const MAX_ATTEMPTS = 10;

/** A file that has yet to compile. */
interface Pending {
  attempts: AsyncGenerator<Attempt, undefined>;
  entry: Entry;
  failures: Failure[];
}

function requestedCompiler({ SOLC_VERSION }: CompileInput['env']): string[] {
  if (!SOLC_VERSION?.trim()) return [];
  const version = semver.clean(SOLC_VERSION);
  if (!version) throw new Error(`SOLC_VERSION must be a version such as 0.8.17, not "${SOLC_VERSION}"`);
  return [version];
}

/** A file that another imports waits for it, so that a library gets the compiler of the code that uses it. */
function outermost(entries: Entry[]): Entry[] {
  const covered = new Set<string>();
  return entries
    .toSorted((a, b) => b.closure.length - a.closure.length)
    .filter(({ target, closure }) => {
      if (covered.has(target)) return false;
      for (const { name } of closure) covered.add(name);
      return true;
    });
}

/** What was used in place of what the source or the request asks for. */
function substitutionsIn({ target, version, closure }: Entry, preferred: string[]): CheckWarning[] {
  const libraries = closure.flatMap(({ imports }) =>
    imports.flatMap(({ warning }) => (warning ? { reason: warning } : [])),
  );
  if (!allows(rangesOf(closure), version))
    return [
      ...libraries,
      { file: target, reason: `Compiled with solc ${version}: npm lacks the version that it asks for.` },
    ];
  if (preferred.length === 0 || isPreferred(preferred, version)) return libraries;
  const reason = `Some files were compiled with solc ${version}, since ${preferred.join(' or ')} could not compile them.`;
  return [...libraries, { reason }];
}

/** Compiles each file with a compiler that suits it. */
async function read(
  { root, files, alsoAnalyse = [], env, log }: CompileInput,
  isTolerant: boolean,
): Promise<Reading> {
  const requested = requestedCompiler(env);
  const tree = treeAt(root);
  const projects = projectsIn(tree);
  const closureOf = closureReader(tree, projects, importResolver(tree, projects, files, log));
  const compilerOf = memo((version: string) => fetchCompiler(version, log));
  const settingsFor = (target: string, { overrides, compilers }: Project) =>
    [overrides.get(target) ?? compilers].flat();

  const units: CompilationUnit[] = [];
  const broken: Reading['broken'] = [];
  const substitutions = new Map<string, CheckWarning>();
  const pending = new Map<string, Pending>();

  /** Moves a file on to its next attempt, or gives up on it. */
  async function advance(target: string, { attempts, failures }: Omit<Pending, 'entry'>): Promise<void> {
    pending.delete(target);
    try {
      const attempt = failures.length < MAX_ATTEMPTS ? (await attempts.next()).value : undefined;
      const [nearest] = failures.toSorted((a, b) => a.distance - b.distance);
      if (attempt)
        pending.set(target, {
          attempts,
          failures,
          entry: { ...attempt, target, project: projects.of(target) },
        });
      else {
        // The newest library may lack a file that an older one has, and that import is not the one at fault.
        const reason = nearest?.reason ?? obstacleIn(await fullestClosure(target, closureOf));
        broken.push({ file: target, reason });
      }
    } catch (unreadable) {
      broken.push({ file: target, reason: messageOf(unreadable) });
    }
  }

  async function run(batch: Batch): Promise<Outcome[]> {
    const compiler = await compilerOf(batch.version).catch(unavailable);
    if ('reason' in compiler) return batch.entries.map((failed) => ({ failed, failure: compiler }));
    const count = new Set(batch.entries.flatMap(({ closure }) => closure.map(({ name }) => name))).size;
    log(`Compiling ${countOf(count, 'file')} with solc ${batch.version}`);
    return compileBatch(compiler, batch);
  }

  async function record(solcVersion: string, outcome: Outcome): Promise<void> {
    if ('failed' in outcome) {
      const state = pending.get(outcome.failed.target);
      state?.failures.push(outcome.failure);
      if (state) await advance(outcome.failed.target, state);
      return;
    }
    const targets = Object.keys(outcome.sources).filter((name) => pending.delete(name));
    if (targets.length > 0) units.push({ solcVersion, sources: outcome.sources, targets: targets.sort() });
    for (const entry of outcome.compiled) {
      const preferred = requested.length > 0 ? requested : settingsFor(entry.target, entry.project);
      for (const warning of substitutionsIn(entry, preferred))
        substitutions.set(JSON.stringify(warning), warning);
    }
  }

  const targets = targetsIn(['Solidity'], { files, alsoAnalyse, log });
  if (targets.length === 0) throw new Error('There is no Solidity file to analyse');
  for (const target of targets) {
    const preferred = [...requested, ...settingsFor(target, projects.of(target))];
    await advance(target, {
      attempts: attemptsFor((guesses) => closureOf(target, guesses), preferred),
      failures: [],
    });
  }
  while (pending.size > 0) {
    for (const batch of batchesOf(outermost([...pending.values()].map(({ entry }) => entry)))) {
      for (const outcome of await run(batch)) await record(batch.version, outcome);
    }
  }

  broken.sort((a, b) => a.file.localeCompare(b.file));
  if (isTolerant) {
    const targets = broken.map(({ file }) => file);
    units.push(...(await parsePartially(targets, closureOf, log)));
  }
  return { units, broken, substitutions: [...substitutions.values()] };
}

/** Compiles a source's own Solidity, and parses the files that won't compile. */
export const readSolidity = (input: CompileInput) => read(input, true);

/** A file that won't compile becomes a warning; when none compiles, this throws and says why. */
export const compileSolidity = async (input: CompileInput) => compilationOf(await read(input, false));
