import { posix } from 'node:path';

/** `context:prefix=target`, with the context and the target as paths in the source. */
export interface Remapping {
  context: string;
  prefix: string;
  target: string;
}

/** Reads the remappings of the project in `folder`, in the order that they take precedence. */
export function parseRemappings(folder: string, lines: string[]): Remapping[] {
  const remappings = lines.flatMap((line) => {
    const [, context, prefix, target] = /^(?:([^:=#]*):)?([^=#]+)=(.*)$/.exec(line.trim()) ?? [];
    if (!prefix || target === undefined) return [];
    return {
      context: context ? posix.join(folder, context) : '',
      prefix: prefix.trim(),
      target: posix.join(folder, target.trim()),
    };
  });
  return remappings.sort((a, b) => b.context.length - a.context.length || b.prefix.length - a.prefix.length);
}

/** Where the remappings send an import, best first. Foundry forgives a missing slash on either side. */
export const remap = (remappings: Remapping[], importer: string, path: string): string[] =>
  remappings
    .filter(({ context, prefix }) => importer.startsWith(context) && path.startsWith(prefix))
    .map(({ prefix, target }) => posix.join(target, path.slice(prefix.length)));
