import semver from 'semver';

/** PyPI's releases from 0.2 on, newest first. A list, so that a cached compiler works offline. */
const RELEASES = Object.entries({
  '0.4': [3, 2, 1, 0],
  '0.3': [10, 9, 8, 7, 6, 4, 3, 2, 1, 0],
  '0.2': [16, 15, 12, 11, 8, 7, 5, 4, 3, 2, 1],
}).flatMap(([series, patches]) => patches.map((patch) => `${series}.${patch}`));

/** The last release before the language changed, which reads 0.2 as well, and the newest. */
const [CLASSIC, NEWEST] = ['0.3.10', '0.4.3'];

export const PRAGMA = /^[ \t]*#[ \t]*(?:@version|pragma[ \t]+version)[ \t]+(.*)$/m;

/** Up to 0.3.9 a pragma is an npm range, and after that a PEP 440 specifier. */
function rangeOf(pragma: string): string | null {
  const npm = pragma
    .replace(/(\d)-?(a|b|rc|beta)[.\d]*/g, '$1')
    .replace(/~=\s*(\d+\.\d+)(?![.\d])/g, '>=$1')
    .replace(/~=/g, '~')
    .replace(/==/g, '=')
    .replace(/,/g, ' ');
  return semver.validRange(npm);
}

export interface Choice {
  /** The compilers to try in turn. The later ones stand in where the first can't be had, or can't run. */
  versions: string[];
  /** What the file asks for, if it says. */
  range?: string;
}

/** `deployed` is the version that a fetched contract was compiled with, which says more than its pragma. */
export function compilersFor(text: string, deployed?: string): Choice {
  const pragma = deployed ?? PRAGMA.exec(text)?.[1]?.trim();
  const range = pragma && rangeOf(pragma);
  if (!range) return { versions: [NEWEST, CLASSIC] };
  const lowest = semver.minVersion(range)?.version ?? NEWEST;
  const asked = semver.maxSatisfying(RELEASES, range) ?? (semver.gt(lowest, NEWEST) ? lowest : undefined);
  if (!asked && semver.lt(lowest, '0.2.0'))
    throw new Error(`It asks for Vyper ${pragma}, and nothing before 0.2 is supported`);
  const standIn = semver.lt(lowest, '0.4.0') ? CLASSIC : NEWEST;
  return { versions: [...new Set([asked ?? standIn, standIn])], range };
}
