import type { Host } from '#functions/integrations/host.ts';
import { filesOf } from '#functions/store/packs.ts';
import { lineages, scopeChoices, scopeChoicesOf } from '#functions/store/projects.ts';
import { fileId, splitFile } from '#shared/domain/sources/location.ts';
import { repositoryId } from '#shared/domain/sources/repository.ts';
import { type ScopeFile, startsInScope } from '#shared/domain/sources/scope.ts';
import { isUnder, rootOf, type Source, selectedSources } from '#shared/domain/sources/source.ts';

/** All that people have decided about a project's scope. */
export async function scopeDecisions(host: Host, pid: string) {
  const [choices, lineage] = await Promise.all([scopeChoicesOf(host, pid), lineages.get(host, { pid })]);
  return { choices, replaced: lineage?.replaced ?? {} };
}
export type ScopeDecisions = Awaited<ReturnType<typeof scopeDecisions>>;

/**
 * Notes which sources the newly `selected` ones replace: earlier commits of the same repository if there
 * are any, or else all that lose their selection. One row does it, however many choices carry over.
 */
export async function succession(
  host: Host,
  pid: string,
  before: readonly Source[],
  selected: readonly Source[],
) {
  const decisions = await scopeDecisions(host, pid);
  const [wasSelected, isSelected] = [selectedSources(before).map(rootOf), selected.map(rootOf)];
  const dropped = selectedSources(before).filter((source) => !isSelected.includes(rootOf(source)));
  // Going back to an earlier source finds its scope as it was left.
  const known = new Set([...wasSelected, ...Object.entries(decisions.replaced).flat(2)]);
  const heirs = selected.filter((source) => !known.has(rootOf(source)));
  if (decisions.choices.length === 0 || dropped.length === 0 || heirs.length === 0)
    return { decisions, writes: [] };

  for (const heir of heirs) {
    const related = dropped.filter((source) => repositoryId(source) === repositoryId(heir));
    decisions.replaced[rootOf(heir)] = (related.length > 0 ? related : dropped).map(rootOf);
  }
  return { decisions, writes: [lineages.put({ pid, replaced: decisions.replaced })] };
}

/** A source's choices by path: its own, or else those of the nearest source that it descends from. */
function choicesByPath({ choices, replaced }: ScopeDecisions, root: string) {
  const roots = new Set([root]);
  for (const heir of roots) for (const earlier of replaced[heir] ?? []) roots.add(earlier);
  const located = choices.map((choice) => ({ ...splitFile(choice.id), choice }));
  const nearestLast = [...roots].reverse().flatMap((earlier) => located.filter((at) => at.root === earlier));
  return new Map(nearestLast.map(({ path, choice }) => [path, choice]));
}

/** The code files of some of a project's sources, each with its place in or out of scope. */
export async function scopeOf(
  host: Host,
  pid: string,
  sources: readonly Source[],
  given?: ScopeDecisions,
): Promise<ScopeFile[]> {
  if (sources.length === 0) return [];
  const decisions = given ?? (await scopeDecisions(host, pid));
  const scope = new Map<string, ScopeFile>();
  for (const source of sources) {
    const root = rootOf(source);
    const all = (await filesOf(host, root))?.values() ?? [];
    const files = [...all].filter((file) => file.language && isUnder(source.prefix, file.path));
    const byDefault = startsInScope(files);
    const chosen = choicesByPath(decisions, root);
    const paths = new Set(files.map(({ path }) => path));
    // A file that has only been moved is known by its checksum. One that was also edited takes a fix review.
    const moved = new Map(
      [...chosen].flatMap(([path, choice]) => (paths.has(path) ? [] : [[choice.checksum, choice] as const])),
    );
    for (const file of files) {
      const { path, language, loc, sha256: checksum } = file;
      const id = fileId(root, path);
      const choice = chosen.get(path) ?? moved.get(checksum);
      const { selected = byDefault(file), assignees = [], schedule = [], updated } = choice ?? {};
      // Work on a file is not done once the file has changed.
      const status = choice?.checksum === checksum ? choice.status : 'todo';
      scope.set(id, { id, path, language, loc, checksum, selected, assignees, status, schedule, updated });
    }
  }
  return [...scope.values()];
}

/** Gives renamed files the decisions that were made under their old paths, unless they have their own. */
export async function followRenames(
  host: Host,
  pid: string,
  from: string,
  to: string,
  renamed: ReadonlyMap<string, string>,
) {
  if (renamed.size === 0) return false;
  const chosen = choicesByPath(await scopeDecisions(host, pid), from);
  const heirs = [...renamed].flatMap(([path, now]) => {
    const choice = chosen.get(path);
    return choice ? { ...choice, id: fileId(to, now), rev: 1 } : [];
  });
  await scopeChoices.addMissing(host, heirs);
  return heirs.length > 0;
}

/** Gives the project `pid` the decisions of another project or a quote. Repeating it undoes no edit. */
export async function copyScope(host: Host, from: string, pid: string): Promise<void> {
  const [choices, lineage] = await Promise.all([
    scopeChoicesOf(host, from),
    lineages.get(host, { pid: from }),
  ]);
  await scopeChoices.addMissing(
    host,
    choices.map((choice) => ({ ...choice, pid, rev: 1 })),
  );
  await lineages.addMissing(host, lineage ? [{ ...lineage, pid }] : []);
}
