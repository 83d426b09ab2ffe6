import { handle } from '#functions/middleware/endpoint.ts';
import { readMarksOf } from '#functions/services/sources/reading.ts';
import { scopeOf } from '#functions/services/sources/scope.ts';
import { filesOf } from '#functions/store/packs.ts';
import { readingApi } from '#shared/contracts/workbench.ts';
import { idOf } from '#shared/domain/projects/engagement.ts';
import { splitFile } from '#shared/domain/sources/location.ts';
import { coverageOf } from '#shared/domain/sources/reading.ts';
import { selectedSources } from '#shared/domain/sources/source.ts';

export const handler = handle(readingApi.coverage, async ({ host, engagement }) => {
  const lengths = new Map<string, number>();
  for (const { id, selected } of await scopeOf(host, idOf(engagement), selectedSources(engagement.sources))) {
    const { root = '', path } = splitFile(id);
    if (selected) lengths.set(id, (await filesOf(host, root))?.get(path)?.lines ?? 0);
  }
  return coverageOf(lengths, await readMarksOf(host, engagement), engagement.assignees);
});
