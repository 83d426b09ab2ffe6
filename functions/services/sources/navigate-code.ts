import { holdsRemappings, importFinder } from '#functions/engines/solidity/navigate/import-paths.ts';
import { resolver } from '#functions/engines/solidity/navigate/resolve.ts';
import { type Import, parseUnit, type Unit } from '#functions/engines/solidity/syntax/declarations.ts';
import { decodeText } from '#functions/engines/sources/text.ts';
import type { Host } from '#functions/integrations/host.ts';
import { chunksOf } from '#functions/store/chunks.ts';
import { readPacked } from '#functions/store/packs.ts';
import { invalid } from '#shared/domain/common/refusal.ts';
import type { PackedFile } from '#shared/domain/sources/snapshot.ts';
import { rootOf, type SourceRef } from '#shared/domain/sources/source.ts';
import { fetchedFiles, fileIn } from './source-files.ts';

/** Imports are followed, nearest first, until this much has been read. */
const MAX_BYTES = 16 * 1024 * 1024;
const READS_AT_ONCE = 32;
const MAX_TARGETS = 20;

async function textsOf(host: Host, source: SourceRef, files: PackedFile[]): Promise<Map<string, string>> {
  const texts = new Map<string, string>();
  for (const chunk of chunksOf(files, READS_AT_ONCE)) {
    await Promise.all(
      chunk.map(async (file) =>
        texts.set(file.path, decodeText(await readPacked(host, rootOf(source), file))),
      ),
    );
  }
  return texts;
}

export async function solidityUnit(host: Host, source: SourceRef, name: string): Promise<Unit> {
  const file = fileIn(await fetchedFiles(host, source), source, name);
  if (file.language !== 'Solidity') throw invalid(`file: ${file.path} is not Solidity`);
  return parseUnit(file.path, decodeText(await readPacked(host, rootOf(source), file)));
}

/** A resolver for `start`, which has read all that it imports, directly or not. */
async function resolverFor(host: Host, source: SourceRef, start: Unit) {
  const files = await fetchedFiles(host, source);
  const settings = [...files.values()].filter(({ path, size }) => holdsRemappings(path) && size < 100_000);
  const find = importFinder(files, await textsOf(host, source, settings));
  const units = new Map([[start.path, start]]);
  const targets = new Map<Import, string | undefined>();
  let bytes = 0;
  for (let level = [start]; level.length > 0; ) {
    const wanted = new Set<PackedFile>();
    for (const { path, imports } of level) {
      for (const item of imports) {
        const file = files.get(find(item.path, path) ?? '');
        targets.set(item, file?.path);
        if (!file || units.has(file.path) || wanted.has(file) || bytes + file.size > MAX_BYTES) continue;
        bytes += file.size;
        wanted.add(file);
      }
    }
    level = [...(await textsOf(host, source, [...wanted]))].map(([path, text]) => parseUnit(path, text));
    for (const unit of level) units.set(unit.path, unit);
  }
  return resolver([...units.values()], (item) => units.get(targets.get(item) ?? ''));
}

/** Where the name at a place is declared. A cursor just behind a name counts as on it. */
export async function definitionsAt(
  host: Host,
  source: SourceRef,
  place: { file: string; line: number; column: number },
) {
  const unit = await solidityUnit(host, source, place.file);
  const at = unit.tokens.findIndex(
    ({ text, line, column }) =>
      line === place.line &&
      column <= place.column &&
      place.column <= column + text.length &&
      /^[\w$"']/.test(text),
  );
  if (at < 0) return [];
  const resolve = await resolverFor(host, source, unit);
  return resolve(unit, at)
    .slice(0, MAX_TARGETS)
    .map((target) =>
      'tokens' in target ? { path: target.path, line: 1, column: 1, signature: target.path } : target,
    );
}
