import type { Host } from '#functions/integrations/host.ts';
import { filesOf } from '#functions/store/packs.ts';
import { invalid, notFound } from '#shared/domain/common/refusal.ts';
import { splitFile } from '#shared/domain/sources/location.ts';
import type { PackedFile } from '#shared/domain/sources/snapshot.ts';
import { rootOf, type SourceRef, sidOf } from '#shared/domain/sources/source.ts';

export const noFiles = (source: SourceRef) => notFound(`No File Found for ${sidOf(source)}`);

/** Every file of a source's snapshot, whatever its prefix. */
export async function fetchedFiles(host: Host, source: SourceRef) {
  const files = await filesOf(host, rootOf(source));
  if (!files) throw noFiles(source);
  return files;
}

/** `name` is a file's id, or its path from the root or from the source's prefix. Without it, the prefix is the file. */
export function fileIn(files: ReadonlyMap<string, PackedFile>, source: SourceRef, name?: string): PackedFile {
  const path = name ? splitFile(name).path.replace(/^\/+/, '') : source.prefix;
  if (!path) throw invalid('file: Required');
  const file = files.get(path) ?? files.get(`${source.prefix}/${path}`);
  if (!file) throw notFound(`There is no file ${path} in ${sidOf(source)}`);
  return file;
}
