import { decodeText } from '#functions/engines/sources/text.ts';
import { handle } from '#functions/middleware/endpoint.ts';
import { listingOf, pageOf } from '#functions/services/common/paging.ts';
import { fetchedFiles, fileIn, noFiles } from '#functions/services/sources/source-files.ts';
import { readPacked } from '#functions/store/packs.ts';
import { snapshots } from '#functions/store/sources.ts';
import { sourceApi } from '#shared/contracts/source.ts';
import { limits } from '#shared/domain/common/limits.ts';
import { isUnder, rootOf } from '#shared/domain/sources/source.ts';

const MAX_CONTENT_BYTES = 2 * 1024 * 1024;

export const handler = handle(sourceApi.get, async ({ host, source, query }) => {
  const root = rootOf(source);
  if (query.request === 'check') {
    const snapshot = await snapshots.get(host, { sid: root });
    if (!snapshot) throw noFiles(source);
    return snapshot;
  }

  const files = await fetchedFiles(host, source);
  if (query.request === 'list') {
    const listed = [...files.values()].filter(({ path }) => isUnder(source.prefix, path));
    if (listed.length === 0) throw noFiles(source);
    return pageOf(listingOf(listed), query, { defaultLimit: limits.sourceFiles });
  }

  const file = fileIn(files, source, query.file);
  const content = file.binary ? '' : decodeText(await readPacked(host, root, file, MAX_CONTENT_BYTES));
  return { ...file, content, truncated: !file.binary && file.size > MAX_CONTENT_BYTES };
});
