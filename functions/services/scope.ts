import type { Host } from '#functions/integrations/host.ts';
import { filesOf } from '#functions/store/packs.ts';
import { scopeChoicesOf } from '#functions/store/projects.ts';
import { fileId } from '#shared/domain/location.ts';
import { type ScopeChoice, type ScopeFile, startsInScope } from '#shared/domain/scope.ts';
import { isUnder, rootOf, type Source } from '#shared/domain/source.ts';

/** The code files of some of a project's sources, each with its place in or out of scope. */
export async function scopeOf(
  host: Host,
  pid: string,
  sources: readonly Source[],
  choices?: ScopeChoice[],
): Promise<ScopeFile[]> {
  if (sources.length === 0) return [];
  const chosen = new Map((choices ?? (await scopeChoicesOf(host, pid))).map((choice) => [choice.id, choice]));
  const scope = new Map<string, ScopeFile>();
  for (const source of sources) {
    const root = rootOf(source);
    const all = (await filesOf(host, root))?.values() ?? [];
    const files = [...all].filter((file) => file.language && isUnder(source.prefix, file.path));
    const byDefault = startsInScope(files);
    for (const file of files) {
      const id = fileId(root, file.path);
      const { selected = byDefault(file), assignees = [], status = 'todo', updated } = chosen.get(id) ?? {};
      const { path, language, loc, sha256: checksum } = file;
      scope.set(id, { id, path, language, loc, checksum, selected, assignees, status, updated });
    }
  }
  return [...scope.values()];
}
