import type { Original } from '#functions/engines/similarity/copy-count.ts';
import { Corpus } from '#functions/engines/similarity/corpus.ts';
import { packed, unpacked } from '#functions/engines/similarity/hash.ts';
import { tokenise } from '#functions/engines/similarity/tokens.ts';
import { contentOf, forReleases, releases } from './packages.ts';

/** Every file of the known libraries, ready to be compared with. */
export async function libraryCorpus(log: (line: string) => void) {
  const { made, warnings } = await forReleases('library-tokens', releases, async (release) =>
    [...(await contentOf(release, log)).texts].map(([path, text]) => ({
      path,
      codes: packed(tokenise(text, 'Solidity').codes),
    })),
  );
  const corpus = new Corpus<Original>();
  for (const { release, value: files } of made) {
    const { name, version } = release;
    for (const { path, codes } of files)
      corpus.add({ codes: new Int32Array(unpacked(codes)), from: { kind: 'library', name, version, path } });
  }
  return { corpus, warnings };
}
