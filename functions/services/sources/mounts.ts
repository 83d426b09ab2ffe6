import type { Host } from '#functions/integrations/host.ts';
import { logged } from '#functions/store/activity.ts';
import type { Write } from '#functions/store/commit.ts';
import { getMounts, mountLists } from '#functions/store/mounts.ts';
import { filesOf } from '#functions/store/packs.ts';
import { holdings } from '#functions/store/sources.ts';
import { invalid } from '#shared/domain/common/refusal.ts';
import { type Engagement, idOf, ownerOf } from '#shared/domain/projects/engagement.ts';
import { hasRoomAt, MAX_MOUNTS, type Mount, mountedFiles } from '#shared/domain/sources/library.ts';
import { knownSource, rootOf, type SourceRef, sidOf, sourceLabel } from '#shared/domain/sources/source.ts';

/** The mounts that apply to a source, outermost first. One gives way wherever the source has files of its own. */
export async function mountsOn(host: Host, pid: string, source: SourceRef) {
  const { mounts } = await getMounts(host, pid);
  const paths = mounts.length > 0 ? [...((await filesOf(host, rootOf(source)))?.keys() ?? [])] : [];
  const applied = [];
  for (const { path, sid } of mounts) {
    const library = knownSource(sid);
    const root = rootOf(library);
    // A project loses its hold on code that is erased, or that turns out to be private.
    const stored =
      hasRoomAt(paths, path) && (await holdings.get(host, { root, pid })) && (await filesOf(host, root));
    if (!stored) continue;
    const files = mountedFiles([...stored.values()], { path, prefix: library.prefix });
    for (const file of files) paths.push(file.path);
    applied.push({ path, library, files });
  }
  return applied;
}

/** Refuses a path at which a mount would serve none of an engagement's sources. */
export async function checkRoomAt(host: Host, { sources }: Engagement, path: string): Promise<void> {
  for (const source of sources)
    if (hasRoomAt([...((await filesOf(host, rootOf(source)))?.keys() ?? [])], path)) return;
  throw invalid(
    sources.length > 0
      ? `path: The source has files of its own at ${path}, and a library never takes their place`
      : 'Add the source before its libraries',
  );
}

/** The writes that mount a library, in place of any at its path. With no library, they unmount that one. */
export async function mounting(
  host: Host,
  engagement: Engagement,
  { path, library, user }: { path: string; library?: SourceRef; user: string },
): Promise<Write[]> {
  const before = await getMounts(host, idOf(engagement));
  const others = before.mounts.filter((mount) => mount.path !== path);
  if (!library && others.length === before.mounts.length) return [];
  if (library && others.length >= MAX_MOUNTS) throw invalid(`The limit is ${MAX_MOUNTS} mounted libraries`);
  const added = library ? [{ path, sid: sidOf(library), creator: user, created: Date.now() }] : [];
  const mounts = [...others, ...added].sort((a, b) => (a.path < b.path ? -1 : 1));
  const entry = library
    ? { action: 'mount', title: `${sourceLabel(library)} at ${path}` }
    : { action: 'unmount', title: path };
  return [
    mountLists.save({ ...before, mounts, rev: before.rev + 1 }),
    logged({ ...ownerOf(engagement), user, type: 'source', ...entry }),
  ];
}

/** The writes that give a new project the fetched libraries of the project or the quote that it is made from. */
export async function inheritedMounts(
  host: Host,
  from: string,
  heir: Engagement,
  by: string,
): Promise<Write[]> {
  const pid = idOf(heir);
  const mounts: Mount[] = [];
  const roots = new Set<string>();
  for (const mount of (await getMounts(host, from)).mounts) {
    const root = rootOf(knownSource(mount.sid));
    if (!(await holdings.get(host, { root, pid: from })) || !(await filesOf(host, root))) continue;
    mounts.push(mount);
    roots.add(root);
  }
  // The same transaction holds its sources.
  for (const source of heir.sources) roots.delete(rootOf(source));
  const holds = [...roots].map((root) => holdings.put({ root, pid, by }));
  return mounts.length > 0 ? [mountLists.save({ pid, mounts, rev: 1 }), ...holds] : [];
}
