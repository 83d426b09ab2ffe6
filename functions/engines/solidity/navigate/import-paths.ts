import { posix } from 'node:path';
import { projectsIn } from '#functions/engines/solidity/compile/project.ts';
import { remap } from '#functions/engines/solidity/compile/remappings.ts';
import { foldersAbove } from '#functions/engines/solidity/compile/tree.ts';
import { baseName } from '#shared/domain/sources/location.ts';

/** The files whose text `importFinder` needs. A Foundry profile may extend any TOML file. */
export const holdsRemappings = (path: string) =>
  /^(remappings\.txt|(?!Cargo\.).*\.toml)$/.test(baseName(path));

/** How many of an import's names a path has too. */
function likeness(wanted: string, path: string): number {
  const names = path.toLowerCase().split('/');
  return wanted
    .toLowerCase()
    .split('/')
    .filter((name) => names.includes(name)).length;
}

/** Finds the file of the source that an import names. `settings` has the texts of those that hold remappings. */
export function importFinder(paths: ReadonlyMap<string, unknown>, settings: Map<string, string>) {
  const projects = projectsIn({
    find: (path) => (paths.has(path) ? path : undefined),
    text: (path) => settings.get(path) ?? '',
    list: (folder) => [...settings.keys()].filter((path) => posix.dirname(path) === folder).map(baseName),
  });

  return (wanted: string, importer: string): string | undefined => {
    // The code behind a fetched proxy was compiled apart from it, so the proxy's copies are not its own.
    const isApart = /^(implementation|linked)(-\d+)?\//.test(importer);
    const above = foldersAbove(importer).slice(0, isApart ? -1 : undefined);
    const places = /^\.\.?\//.test(wanted)
      ? [posix.join(posix.dirname(importer), wanted)]
      : [
          // The outermost project's remappings rule its libraries too.
          ...above.toReversed().flatMap((folder) => remap(projects.at(folder).remappings, importer, wanted)),
          ...above.flatMap((folder) =>
            ['', 'node_modules'].map((inner) => posix.join(folder, inner, wanted)),
          ),
        ];
    const exact = places.find((place) => paths.has(place));
    if (exact) return exact;

    // Foundry guesses remappings from folder names, and explorers flatten paths, so the likest file stands in.
    const ending = `/${baseName(wanted).toLowerCase()}`;
    const namesakes = [...paths.keys()].filter(
      (path) => path !== importer && `/${path.toLowerCase()}`.endsWith(ending),
    );
    return namesakes.sort((a, b) => likeness(wanted, b) - likeness(wanted, a) || a.length - b.length)[0];
  };
}
