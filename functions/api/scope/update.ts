import { handle } from '#functions/middleware/endpoint.ts';
import { scopeOf } from '#functions/services/scope.ts';
import { logged } from '#functions/store/activity.ts';
import { chunksOf } from '#functions/store/chunks.ts';
import { commit, MAX_WRITES, retrying } from '#functions/store/commit.ts';
import { getProject, projects, scopeChoices } from '#functions/store/projects.ts';
import { scopeApi } from '#shared/contracts/source.ts';
import { countOf } from '#shared/domain/format.ts';
import { changesBetween, revise } from '#shared/domain/merge.ts';
import { invalid } from '#shared/domain/refusal.ts';
import { type ScopeChoice, totalLoc } from '#shared/domain/scope.ts';
import { selectedSources } from '#shared/domain/source.ts';

export const handler = handle(scopeApi.update, async ({ host, user, project: { pid, sources }, body }) => {
  const scope = new Map((await scopeOf(host, pid, selectedSources(sources))).map((file) => [file.id, file]));
  const edited = Object.entries(body.files).flatMap(([id, edits]) => {
    const file = scope.get(id);
    if (!file) throw invalid(`files: ${id} is not a code file of the selected sources`);
    const changes = changesBetween(file, { ...file, ...edits });
    return changes.length > 0 ? { file, edits, changes } : [];
  });

  // Each chunk reads its rows afresh, so two people who set different fields of a file both keep theirs.
  for (const chunk of chunksOf(edited, MAX_WRITES)) {
    await retrying(async () => {
      const stored = await scopeChoices.getMany(
        host,
        chunk.map(({ file }) => ({ pid, id: file.id })),
      );
      const choices = chunk.map(({ file: { id, selected, assignees, status }, edits }): ScopeChoice => {
        const before = stored.find((choice) => choice.id === id) ?? {
          pid,
          id,
          selected,
          assignees,
          status,
          rev: 0,
        };
        return { ...before, ...edits, updated: Date.now(), rev: before.rev + 1 };
      });
      await commit(host, choices.map(scopeChoices.save));
    });
  }

  const changes = edited.flatMap(({ file, changes }) =>
    changes.map((change) => ({ ...change, field: `${file.path}: ${change.field}` })),
  );
  const entry = {
    pid,
    user: user.email,
    type: 'scope',
    action: 'update',
    title: countOf(edited.length, 'file'),
    changes,
  };
  return retrying(async () => {
    const before = await getProject(host, pid);
    const loc = totalLoc(await scopeOf(host, pid, selectedSources(before.sources)));
    if (edited.length === 0 && loc === before.loc) return before;
    const after = revise(before, { ...before, loc });
    await commit(host, [projects.save(after), logged(entry)]);
    return after;
  });
});
