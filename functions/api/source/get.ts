import { handle } from '#functions/middleware/endpoint.ts';
import { listingOf, pageOf } from '#functions/services/paging.ts';
import { decodeText } from '#functions/sources/text.ts';
import { filesOf, readPacked } from '#functions/store/packs.ts';
import { snapshots } from '#functions/store/sources.ts';
import { sourceApi } from '#shared/contracts/source.ts';
import { limits } from '#shared/domain/limits.ts';
import { splitFile } from '#shared/domain/location.ts';
import { invalid, notFound } from '#shared/domain/refusal.ts';
import { isUnder, rootOf, sidOf } from '#shared/domain/source.ts';

const MAX_CONTENT_BYTES = 2 * 1024 * 1024;

export const handler = handle(sourceApi.get, async ({ host, source, query }) => {
  const root = rootOf(source);
  const noFiles = notFound(`No File Found for ${sidOf(source)}`);
  if (query.request === 'check') {
    const snapshot = await snapshots.get(host, { sid: root });
    if (!snapshot) throw noFiles;
    return snapshot;
  }

  const files = await filesOf(host, root);
  if (!files) throw noFiles;
  if (query.request === 'list') {
    const listed = [...files.values()].filter(({ path }) => isUnder(source.prefix, path));
    if (listed.length === 0) throw noFiles;
    return pageOf(listingOf(listed), query, { defaultLimit: limits.sourceFiles });
  }

  const path = query.file ? splitFile(query.file).path.replace(/^\/+/, '') : source.prefix;
  if (!path) throw invalid('file: Required');
  const file = files.get(path) ?? files.get(`${source.prefix}/${path}`);
  if (!file) throw notFound(`There is no file ${path} in ${sidOf(source)}`);
  const content = file.binary ? '' : decodeText(await readPacked(host, root, file, MAX_CONTENT_BYTES));
  return { ...file, content, truncated: !file.binary && file.size > MAX_CONTENT_BYTES };
});
