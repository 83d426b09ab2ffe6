import { baseName, fileId, splitFile } from '#shared/domain/sources/location.ts';

export interface SourcePath {
  root: string;
  path: string;
}

const endsWith = (whole: string, end: string) => whole === end || whole.endsWith(`/${end}`);

/**
 * Gives a function that finds a tool's path among `files`. The tool may have run above the source's root
 * (`/home/ci/app/src/A.sol`) or below it (`A.sol`). A path that fits several files equally fits none.
 */
export function pathMatcher(files: readonly SourcePath[]): (file: string) => string | undefined {
  const byName = new Map<string, SourcePath[]>();
  for (const file of files)
    if (!byName.get(baseName(file.path))?.push(file)) byName.set(baseName(file.path), [file]);

  function match(path: string): string | undefined {
    const namesakes = byName.get(baseName(path)) ?? [];
    const above = namesakes.filter((file) => endsWith(path, file.path));
    const longest = above.reduce((most, file) => Math.max(most, file.path.length), 0);
    const [only, ...rivals] =
      above.length > 0
        ? above.filter((file) => file.path.length === longest)
        : namesakes.filter((file) => endsWith(file.path, path));
    return only && rivals.length === 0 ? fileId(only.root, only.path) : undefined;
  }

  const known = new Map<string, string | undefined>();
  return (file) => {
    if (!known.has(file)) known.set(file, match(splitFile(file).path.replace(/^(\.\.\/)+/, '')));
    return known.get(file);
  };
}
