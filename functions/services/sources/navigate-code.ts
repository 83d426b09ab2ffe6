import type { SourceUnit } from 'solidity-ast';
import {
  cursorAt,
  definitionsOf,
  type NavigatedFile,
} from '#functions/engines/solidity/navigate/definitions.ts';
import { holdsRemappings, importFinder } from '#functions/engines/solidity/navigate/import-paths.ts';
import { is } from '#functions/engines/solidity/syntax/nodes.ts';
import { parseHeads } from '#functions/engines/solidity/syntax/parse.ts';
import { MAX_CODE_BYTES } from '#functions/engines/sources/measure.ts';
import { decodeText } from '#functions/engines/sources/text.ts';
import type { Host } from '#functions/integrations/host.ts';
import { readPacked } from '#functions/store/packs.ts';
import { formatBytes } from '#shared/domain/common/limits.ts';
import { invalid } from '#shared/domain/common/refusal.ts';
import type { PackedFile } from '#shared/domain/sources/snapshot.ts';
import { rootOf, type SourceRef } from '#shared/domain/sources/source.ts';
import { fetchedFiles, fileIn, textsOf } from './source-files.ts';

/** Imports are followed, nearest first, until this much has been read. */
const MAX_BYTES = 4 * 1024 * 1024;
const MAX_TARGETS = 20;

export async function solidityFile(host: Host, source: SourceRef, name: string) {
  const file = fileIn(await fetchedFiles(host, source), source, name);
  if (file.language !== 'Solidity') throw invalid(`file: ${file.path} is not Solidity`);
  if (file.size > MAX_CODE_BYTES)
    throw invalid(`file: ${file.path} is larger than the limit of ${formatBytes(MAX_CODE_BYTES)}`);
  return { path: file.path, text: decodeText(await readPacked(host, rootOf(source), file)) };
}

/** `start` and all that it imports, directly or not. */
async function withImports(
  host: Host,
  source: SourceRef,
  start: { path: string; text: string; root: SourceUnit },
) {
  const files = await fetchedFiles(host, source);
  const settings = [...files.values()].filter(({ path, size }) => holdsRemappings(path) && size < 100_000);
  const find = importFinder(files, await textsOf(host, source, settings));
  const parsed = new Map<string, NavigatedFile>();
  const seen = new Set([start.path]);
  let bytes = 0;
  for (let level = [start]; level.length > 0; ) {
    const wanted: PackedFile[] = [];
    for (const { path, text, root } of level) {
      const imports = root.nodes.filter(is('ImportDirective')).map(({ file }) => find(file, path));
      parsed.set(path, { text, root, imports });
      for (const file of imports.flatMap((each) => files.get(each ?? '') ?? [])) {
        if (seen.has(file.path) || bytes + file.size > MAX_BYTES) continue;
        bytes += file.size;
        seen.add(file.path);
        wanted.push(file);
      }
    }
    level = [...(await textsOf(host, source, wanted))].map(([path, text]) => ({
      path,
      text,
      root: parseHeads(text),
    }));
  }
  return parsed;
}

/** Where the name at a place is declared. */
export async function definitionsAt(
  host: Host,
  source: SourceRef,
  place: { file: string; line: number; column: number },
) {
  const { path, text } = await solidityFile(host, source, place.file);
  const cursor = cursorAt(text, place.line, place.column);
  if (!cursor) return [];
  const files = await withImports(host, source, { path, text, root: cursor.root });
  return definitionsOf(cursor, path, files).slice(0, MAX_TARGETS);
}
