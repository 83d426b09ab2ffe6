import { matchingLines, windowsOf } from '#functions/engines/sources/search.ts';
import { decodeText } from '#functions/engines/sources/text.ts';
import type { Host } from '#functions/integrations/host.ts';
import { readPacked } from '#functions/store/packs.ts';
import { Page, type PageQuery } from '#shared/contracts/paging.ts';
import type { SearchHit } from '#shared/contracts/workbench.ts';
import { invalid } from '#shared/domain/common/refusal.ts';
import { fileId } from '#shared/domain/sources/location.ts';
import { isUnder, knownSource, rootOf, type SourceRef } from '#shared/domain/sources/source.ts';
import { fetchedFiles } from './source-files.ts';

const MAX_HITS = 1000;

/** However few hits it has, a page ends once this much has been searched. */
const BYTE_BUDGET = 256 * 1024 * 1024;

async function windowsIn(host: Host, sources: readonly SourceRef[]) {
  const windows = [];
  for (const root of new Set(sources.map(rootOf))) {
    const files = await fetchedFiles(host, knownSource(root));
    const prefixes = sources.filter((source) => rootOf(source) === root).map(({ prefix }) => prefix);
    const wanted = [...files.values()].filter(({ path }) => prefixes.some((prefix) => isUnder(prefix, path)));
    windows.push(...windowsOf(wanted).map((window) => ({ ...window, root })));
  }
  return windows;
}

/** One page of the lines that match. A cursor is the window, file and line at which the next one starts. */
export async function searchCode(
  host: Host,
  sources: readonly SourceRef[],
  pattern: RegExp,
  { cursor = '0.0.0', limit = 100 }: PageQuery,
): Promise<Page<SearchHit>> {
  if (!/^\d+\.\d+\.\d+$/.test(cursor)) throw invalid('cursor: Not one that this list gave out');
  let [firstWindow = 0, firstFile = 0, firstLine = 0] = cursor.split('.').map(Number);
  const hits: SearchHit[] = [];
  let searched = 0;

  for (const [windowAt, { root, files, ...range }] of (await windowsIn(host, sources)).entries()) {
    if (windowAt < firstWindow) continue;
    if (searched >= BYTE_BUDGET) return new Page(hits, `${windowAt}.0.0`);
    searched += range.size;
    const bytes = await readPacked(host, root, range);
    for (const [fileAt, { path, offset, size }] of files.entries()) {
      if (fileAt < firstFile) continue;
      const text = decodeText(bytes.subarray(offset - range.offset, offset - range.offset + size));
      for (const match of matchingLines(text, pattern)) {
        if (match.line < firstLine) continue;
        if (hits.length === Math.min(limit, MAX_HITS))
          return new Page(hits, `${windowAt}.${fileAt}.${match.line}`);
        // A slice would keep its whole file in memory until the reply is sent.
        hits.push({ ...match, text: structuredClone(match.text), path, file: fileId(root, path) });
      }
      firstLine = 0;
    }
    firstFile = 0;
  }
  return new Page(hits);
}
