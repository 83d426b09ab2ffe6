import type { Host } from '#functions/integrations/host.ts';
import { notify } from '#functions/services/notifications/notify.ts';
import { checkAssignable } from '#functions/services/projects/assignees.ts';
import { recounted } from '#functions/services/projects/save-engagement.ts';
import { logged } from '#functions/store/activity.ts';
import { chunksOf } from '#functions/store/chunks.ts';
import { commit, MAX_WRITES, retrying } from '#functions/store/commit.ts';
import { getEngagement } from '#functions/store/engagements.ts';
import { scopeChoices } from '#functions/store/projects.ts';
import { countOf } from '#shared/domain/common/format.ts';
import { changesBetween } from '#shared/domain/common/merge.ts';
import { invalid } from '#shared/domain/common/refusal.ts';
import { fileNotices } from '#shared/domain/notifications/staffing.ts';
import type { Principal } from '#shared/domain/people/people.ts';
import { type Engagement, idOf, ownerOf } from '#shared/domain/projects/engagement.ts';
import type { Project } from '#shared/domain/projects/project.ts';
import { fileId, splitFile } from '#shared/domain/sources/location.ts';
import { editScopeFile, type ScopeChoice, type ScopeEdits } from '#shared/domain/sources/scope.ts';
import { rootOf, selectedSources, speltAsIn } from '#shared/domain/sources/source.ts';
import { scopeOf } from './scope.ts';

/** The edits that change something. It refuses a file that the selected sources don't have, and an assignee from outside. */
export async function scopeChanges(host: Host, owner: Engagement, files: ScopeEdits) {
  const { sources } = owner;
  const scope = await scopeOf(host, idOf(owner), selectedSources(sources));
  const byName = new Map(scope.flatMap((file) => [[file.path, file] as const, [file.id, file] as const]));
  const named = Object.entries(files).map(([key, { id = key, ...edits }]) => {
    const file = byName.get(speltAsIn(sources, id)) ?? byName.get(key);
    if (!file) throw invalid(`files: ${id} is not a code file of the selected sources`);
    const edited = editScopeFile(file, edits);
    const handover = { name: file.path, before: file.assignees, after: edited.assignees };
    return [file.id, { file, edits, handover, changes: changesBetween(file, edited) }] as const;
  });
  const given = named.flatMap(([, { handover }]) =>
    handover.after.filter((person) => !handover.before.includes(person)),
  );
  await checkAssignable(host, owner, given);
  return [...new Map(named).values()].filter(({ changes }) => changes.length > 0);
}

/** Saves choices about files, and returns the project or quote with its new total. */
export async function changeScope(host: Host, user: Principal, owner: Engagement, files: ScopeEdits) {
  const pid = idOf(owner);
  const edited = await scopeChanges(host, owner, files);

  // Each chunk reads its rows afresh, so two people who set different fields of a file both keep theirs.
  for (const chunk of chunksOf(edited, MAX_WRITES)) {
    await retrying(async () => {
      const stored = await scopeChoices.getMany(
        host,
        chunk.map(({ file }) => ({ pid, id: file.id })),
      );
      const choices = chunk.map(
        ({ file: { id, checksum, selected, assignees, status, schedule }, edits }): ScopeChoice => {
          const before = stored.find((choice) => choice.id === id) ?? {
            pid,
            id,
            selected,
            assignees,
            checksum,
            status,
            schedule,
            rev: 0,
          };
          return { ...editScopeFile(before, edits), updated: Date.now(), rev: before.rev + 1 };
        },
      );
      await commit(host, choices.map(scopeChoices.save));
    });
  }

  const changes = edited.flatMap(({ file, changes }) =>
    changes.map((change) => ({ ...change, field: `${file.path}: ${change.field}` })),
  );
  const entry = {
    ...ownerOf(owner),
    user: user.email,
    type: 'scope',
    action: 'update',
    title: countOf(edited.length, 'file'),
    changes,
  };
  return retrying(async () => {
    const before = await getEngagement(host, pid);
    const { engagement: after, writes } = await recounted(host, before);
    if (edited.length === 0 && after.loc === before.loc) return before;
    await commit(host, [
      ...writes,
      logged(entry),
      ...fileNotices(
        after,
        edited.map(({ handover }) => handover),
        user.email,
      ).flatMap(notify),
    ]);
    return after;
  });
}

/**
 * Keeps the choices that a new project came with, and says whether there were any. Its code is rarely fetched
 * yet, so they can't be checked against it: each takes effect once its file is there.
 */
export async function startScope(host: Host, { pid, sources }: Project, files: ScopeEdits): Promise<boolean> {
  const roots = selectedSources(sources).map(rootOf);
  const choices = Object.entries(files).flatMap(([key, { id = key, ...edits }]) => {
    const blank = { selected: true, assignees: [], status: 'todo' as const, schedule: [], checksum: '' };
    const ids = splitFile(id).root ? [speltAsIn(sources, id)] : roots.map((root) => fileId(root, id));
    return ids.map(
      (id): ScopeChoice => ({ ...editScopeFile(blank, edits), pid, id, updated: Date.now(), rev: 1 }),
    );
  });
  if (choices.length === 0) return false;
  await scopeChoices.addMissing(host, [...new Map(choices.map((choice) => [choice.id, choice])).values()]);
  await retrying(async () => commit(host, (await recounted(host, await getEngagement(host, pid))).writes));
  return true;
}
