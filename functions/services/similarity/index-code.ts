import { setImmediate as breathe } from 'node:timers/promises';
import { marksOf } from '#functions/engines/similarity/corpus.ts';
import { readCode } from '#functions/engines/similarity/functions.ts';
import { packed, unpacked } from '#functions/engines/similarity/hash.ts';
import type { Print } from '#functions/engines/similarity/minhash.ts';
import type { Host } from '#functions/integrations/host.ts';
import { filesOf } from '#functions/store/packs.ts';
import type { Posting } from '#functions/store/postings.ts';
import { getProjects } from '#functions/store/projects.ts';
import { codeEntries, type IndexedFile, type IndexedFunction } from '#functions/store/similarity.ts';
import { isSideCode } from '#shared/domain/sources/scope.ts';
import type { PackedFile } from '#shared/domain/sources/snapshot.ts';
import { isUnder, rootOf, type Source } from '#shared/domain/sources/source.ts';
import { joinIndex, postingsOf, shelves } from './membership.ts';
import { textsOf } from './read-source.ts';

/** A larger file is generated or bundled. */
const MAX_FILE_BYTES = 2 * 1024 * 1024;
/** A mark that this many projects have is boilerplate. */
const PROJECTS_PER_MARK = 30;

export function indexedFile(path: string, language: string, text: string): IndexedFile {
  const { tokens, functions } = readCode(text, language);
  return {
    path,
    marks: marksOf(tokens.codes),
    functions: functions.map(({ name, start, end, key, shingles }) => ({
      name,
      start,
      end,
      key,
      shingles: packed(shingles),
    })),
  };
}

export const printOf = ({ key, shingles }: IndexedFunction): Print => ({
  key,
  shingles: new Uint16Array(unpacked(shingles)),
});

export function* codePostings(pid: string, files: readonly IndexedFile[]): Generator<Posting> {
  for (const key of new Set(files.flatMap(({ marks }) => marks)))
    yield { key, value: pid, cap: PROJECTS_PER_MARK };
  yield* postingsOf(
    shelves.code,
    pid,
    files.flatMap(({ functions }) => functions.map(printOf)),
  );
}

async function indexSource(host: Host, pid: string, source: Source): Promise<void> {
  const { sid, prefix } = source;
  const root = rootOf(source);
  const all = await filesOf(host, root);
  if (!all || (await codeEntries.get(host, { pid, sid }))) return;

  // Vendored libraries would put every project on the same lists.
  const inSource = [...all.values()].filter(
    ({ path, size }) => isUnder(prefix, path) && size <= MAX_FILE_BYTES,
  );
  const isOwn = ({ path, loc }: PackedFile) => loc > 0 && !isSideCode(path.slice(prefix.length));
  const chosen = new Set(inSource.filter(isOwn).map(({ path }) => path));
  const files: IndexedFile[] = [];
  for await (const { path, language, text } of textsOf(host, root, ({ path }) => chosen.has(path))) {
    files.push(indexedFile(path, language, text));
    // On the local host, requests share this process.
    await breathe();
  }
  const entry = codeEntries.put({ pid, sid, root, files, created: Date.now() });
  await joinIndex(host, pid, codePostings(pid, files), entry);
}

/** Adds a project's fetched sources to the index, as far as they aren't in it. Quotes and templates stay out. */
export async function indexProject(host: Host, pid: string): Promise<void> {
  const [project] = await getProjects(host, [pid]);
  if (project?.kind === 'project') for (const source of project.sources) await indexSource(host, pid, source);
}
