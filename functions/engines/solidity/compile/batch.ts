import { locate } from '#functions/engines/solidity/model/locations.ts';
import { messageOf } from '#shared/domain/common/refusal.ts';
import { type Attempt, rangesOf } from './attempts.ts';
import { nameOf, type PreparedFile } from './closure.ts';
import type { CompiledSource } from './compilation.ts';
import { withoutVersionPragmas } from './prepare.ts';
import type { Project } from './project.ts';
import { type Compiler, runSolc, type SolcError } from './solc.ts';
import { allows } from './solc-releases.ts';

/** Keeps a unit well inside the memory and time limits of solc and of the checks. */
const MAX_BATCH_CHARACTERS = 2_000_000;
const ERRORS_SHOWN = 3;

/** A target's turn with a compiler. */
export interface Entry extends Attempt {
  target: string;
  project: Project;
}

/** Targets that one run of solc can take together. */
export interface Batch {
  version: string;
  project: Project;
  entries: Entry[];
}

export interface Failure {
  reason: string;
  /** Lower for a compiler that got further, whose reason is likelier to be the real one. */
  distance: number;
}

export type Outcome =
  { compiled: Entry[]; sources: Record<string, CompiledSource> } | { failed: Entry; failure: Failure };

/** Groups entries that have a compiler and a project in common, and agree on what their shared files import. */
export function batchesOf(entries: Entry[]): Batch[] {
  const batches: (Batch & { contents: Map<string, string>; size: number })[] = [];
  for (const entry of entries) {
    const { version, project, closure } = entry;
    let batch = batches.find(
      (open) =>
        open.version === version &&
        open.project === project &&
        open.size < MAX_BATCH_CHARACTERS &&
        closure.every(({ name, content }) => (open.contents.get(name) ?? content) === content),
    );
    if (!batch) {
      batch = { version, project, entries: [], contents: new Map(), size: 0 };
      batches.push(batch);
    }
    batch.entries.push(entry);
    for (const { name, content } of closure) {
      if (!batch.contents.has(name)) batch.size += content.length;
      batch.contents.set(name, content);
    }
  }
  return batches;
}

function failureOf(version: string, errors: SolcError[], files: Map<string, PreparedFile>): Failure {
  const described = errors.slice(0, ERRORS_SHOWN).map(({ type, message, file, offset, line }) => {
    const source = file === undefined ? undefined : files.get(file);
    if (!source) return `${type}: ${message}`;
    return `${type} at ${file}:${line ?? locate(source.name, source, `${offset}:0`).start.line}: ${message}`;
  });
  const more = errors.length > ERRORS_SHOWN ? [`(and ${errors.length - ERRORS_SHOWN} more)`] : [];
  return {
    reason: [`solc ${version} reports`, ...described, ...more].join(' '),
    distance: errors.length + (errors.some(({ type }) => type === 'ParserError') ? 1000 : 0),
  };
}

export const unavailable = (error: unknown): Failure => ({ reason: messageOf(error), distance: 2000 });

/**
 * Runs solc on a batch. An error fails the entries that import its file; the others have no outcome yet,
 * and need another run. A fault that names no file is narrowed down by halving the batch.
 */
export async function compileBatch(compiler: Compiler, batch: Batch): Promise<Outcome[]> {
  const { version, project, entries } = batch;
  const files = new Map<string, PreparedFile>();
  for (const file of entries.flatMap(({ closure }) => closure)) {
    if (files.has(file.name)) continue;
    const fits = allows(rangesOf([file]), version);
    files.set(file.name, fits ? file : { ...file, content: withoutVersionPragmas(file.content) });
  }
  const result = await runSolc(compiler, [...files.values()], project.evmVersion).catch(unavailable);
  if ('errors' in result && result.errors.length === 0) {
    const sources = [...files.values()].flatMap(({ name, content, imports }) => {
      const compiled = result.sources[name];
      const imported = imports.flatMap(({ file }) => (file ? nameOf(file) : []));
      return compiled ? [[name, { ...compiled, content, imports: imported }] as const] : [];
    });
    return [{ compiled: entries, sources: Object.fromEntries(sources) }];
  }

  const errors = 'errors' in result ? result.errors : [];
  const blamed = entries.flatMap((failed) => {
    const own = errors.filter(({ file }) => failed.closure.some(({ name }) => name === file));
    return own.length > 0 ? { failed, failure: failureOf(version, own, files) } : [];
  });
  if (blamed.length > 0) return blamed;
  if (entries.length === 1) {
    const failure = 'errors' in result ? failureOf(version, errors, files) : result;
    return entries.map((failed) => ({ failed, failure }));
  }
  const middle = Math.ceil(entries.length / 2);
  return [
    ...(await compileBatch(compiler, { ...batch, entries: entries.slice(0, middle) })),
    ...(await compileBatch(compiler, { ...batch, entries: entries.slice(middle) })),
  ];
}
