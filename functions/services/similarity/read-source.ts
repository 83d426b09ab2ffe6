import { windowsOf } from '#functions/engines/sources/search.ts';
import { decodeText } from '#functions/engines/sources/text.ts';
import type { Host } from '#functions/integrations/host.ts';
import { filesOf, readPacked } from '#functions/store/packs.ts';
import type { PackedFile } from '#shared/domain/sources/snapshot.ts';

/** The text of some of a snapshot's code files, fetched in a few large reads. */
export async function* textsOf(host: Host, root: string, wanted: (file: PackedFile) => boolean) {
  const chosen = [...((await filesOf(host, root))?.values() ?? [])].filter(
    (file) => file.language && wanted(file),
  );
  for (const { files, ...range } of windowsOf(chosen)) {
    const bytes = await readPacked(host, root, range);
    for (const { path, language = '', offset, size } of files) {
      const start = offset - range.offset;
      yield { path, language, text: decodeText(bytes.subarray(start, start + size)) };
    }
  }
}
