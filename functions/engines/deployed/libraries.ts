import { contentOf, forReleases, releases } from '#functions/engines/similarity/libraries/packages.ts';
import { partsOf } from './parts.ts';

/** Raise it when `partsOf` prints differently, so that cached prints are made anew. */
const FORMAT = 1;

/** The release of a known library for each print of a part, and why any release is missing. */
export async function libraryPrints() {
  const { made, warnings } = await forReleases(`library-parts-${FORMAT}`, releases, async (release) =>
    [...(await contentOf(release, () => {})).texts].flatMap(([path, text]) =>
      partsOf(path, text).map(({ print }) => print),
    ),
  );
  // Reversed, so that the first release with a part gets the credit.
  const entries = made
    .toReversed()
    .flatMap(({ release, value }) =>
      value.map((print) => [print, `${release.name} ${release.version}`] as const),
    );
  return { prints: new Map(entries), warnings: warnings.map(({ reason }) => reason) };
}
