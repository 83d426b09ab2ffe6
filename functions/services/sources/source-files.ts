import { decodeText } from '#functions/engines/sources/text.ts';
import type { Host } from '#functions/integrations/host.ts';
import { chunksOf } from '#functions/store/chunks.ts';
import { filesOf, readPacked } from '#functions/store/packs.ts';
import { invalid, notFound } from '#shared/domain/common/refusal.ts';
import { splitFile } from '#shared/domain/sources/location.ts';
import type { PackedFile } from '#shared/domain/sources/snapshot.ts';
import { knownSource, rootOf, type Source, type SourceRef, sidOf } from '#shared/domain/sources/source.ts';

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

const READS_AT_ONCE = 32;

/** The texts of some files of a source, by path. */
export async function textsOf(
  host: Host,
  source: SourceRef,
  files: PackedFile[],
): Promise<Map<string, string>> {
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

/** The one of an engagement's sources that a request names. */
export function ownSource({ sources }: { sources: Source[] }, sid: string): Source {
  const source = sources.find((one) => rootOf(one) === rootOf(knownSource(sid)));
  if (!source) throw invalid('source: Not a source of this project');
  return source;
}
