import { languageOf } from '#functions/engines/sources/languages.ts';
import { Measure } from '#functions/engines/sources/measure.ts';
import type { Host } from '#functions/integrations/host.ts';
import type { Manifest, PackedFile } from '#shared/domain/sources/snapshot.ts';

const MANIFEST = 'manifest.json';
const PIECE_BYTES = 8 * 1024 * 1024;

async function measured(host: Host, pack: string, { path, offset, size }: PackedFile): Promise<PackedFile> {
  const measure = new Measure(path);
  for (let done = 0; done < size; done += PIECE_BYTES) {
    const range = { offset: offset + done, size: Math.min(PIECE_BYTES, size - done) };
    const piece = await host.blobs.get('sources', pack, range);
    if (!piece) throw new Error(`${pack} is missing from blob storage`);
    measure.add(Buffer.from(piece));
  }
  return { ...measure.finish(), offset };
}

/** Format 1 gave no language to a source file with control characters or above 16 MB, which kept it out of every scope. */
export async function uncoverCode(host: Host): Promise<void> {
  for (const key of await host.blobs.list('sources', '')) {
    const blob = key.endsWith(`/${MANIFEST}`) && (await host.blobs.get('sources', key));
    if (!blob) continue;
    const manifest: Manifest = JSON.parse(new TextDecoder().decode(blob));
    const hidden = manifest.files.filter(({ path, language }) => !language && languageOf(path));
    for (const file of hidden)
      Object.assign(file, await measured(host, `${key.slice(0, -MANIFEST.length)}pack`, file));
    if (hidden.length > 0) await host.blobs.put('sources', key, JSON.stringify(manifest));
  }
}
