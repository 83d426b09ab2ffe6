import { z } from 'zod';
import { requiredLine } from '#shared/domain/common/fields.ts';
import { isUnder } from './source.ts';

/** A fork takes them over in the transaction that makes it. */
export const MAX_MOUNTS = 25;

/** A folder of the source, from its root. */
export const MountPath = requiredLine(500)
  .overwrite((path) => path.replaceAll('\\', '/').replace(/^(\.?\/)+|\/+$/g, ''))
  .refine(
    (path) => path.split('/').every((name) => !['', '.', '..'].includes(name)),
    'Must be a folder inside the source, such as lib/forge-std',
  );

/** A library that the checks find at `path` in each of a project's sources that has nothing there. */
export const Mount = z.object({
  path: z.string(),
  /** The source that holds the library. With a prefix, only that folder of it is mounted. */
  sid: z.string(),
  creator: z.string(),
  created: z.int(),
});
export type Mount = z.infer<typeof Mount>;

/** A folder in which the source expects a library, and has none. */
export const MissingLibrary = z.object({
  path: z.string(),
  /** Its repository, where the source names one or the library is well known. */
  url: z.string().optional(),
  /** The commit, tag or branch that the source asks for. An archive has lost the commits of its submodules. */
  ref: z.string().optional(),
});
export type MissingLibrary = z.infer<typeof MissingLibrary>;

/** Whether a library can go at `path` without hiding or changing any of these files. */
export const hasRoomAt = (paths: readonly string[], path: string) =>
  !paths.some((file) => isUnder(path, file) || isUnder(file, path));

/** A library's files under their paths in the source. */
export const mountedFiles = <File extends { path: string }>(
  files: readonly File[],
  { path, prefix }: { path: string; prefix: string },
): File[] =>
  files
    .filter((file) => prefix === '' || file.path.startsWith(`${prefix}/`))
    .map((file) => ({ ...file, path: `${path}/${file.path.slice(prefix ? prefix.length + 1 : 0)}` }));

/** The npm release that stands in for a missing library. */
export const StandIn = z.object({
  name: requiredLine(200),
  version: requiredLine(50).regex(/^\d+\.\d+\.\d+[\w.-]*$/),
});
export type StandIn = z.infer<typeof StandIn>;

export const standInWarning = (cause: string, { name, version }: StandIn) =>
  `${cause}, so ${name} ${version} from npm stands in. The client may build with another version.`;

/** The release that such a warning names. */
export function standInOf(warning: string): StandIn | undefined {
  const [, name, version] = /, so (\S+) (\S+) from npm stands in\./.exec(warning) ?? [];
  return StandIn.safeParse({ name, version }).data;
}
