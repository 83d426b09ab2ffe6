import type { Host } from '#functions/integrations/host.ts';
import { handle } from '#functions/middleware/endpoint.ts';
import { markOf } from '#functions/services/sources/reading.ts';
import { chunksOf } from '#functions/store/chunks.ts';
import { commit, MAX_WRITES, retrying } from '#functions/store/commit.ts';
import { filesOf } from '#functions/store/packs.ts';
import { type Reading, readings } from '#functions/store/projects.ts';
import { readingApi } from '#shared/contracts/workbench.ts';
import { invalid } from '#shared/domain/common/refusal.ts';
import { type Engagement, idOf } from '#shared/domain/projects/engagement.ts';
import { splitFile } from '#shared/domain/sources/location.ts';
import { markLines } from '#shared/domain/sources/reading.ts';
import { rootOf } from '#shared/domain/sources/source.ts';

async function fileAt(host: Host, { sources }: Engagement, id: string) {
  const { root = '', path } = splitFile(id);
  const file = sources.map(rootOf).includes(root) ? (await filesOf(host, root))?.get(path) : undefined;
  if (!file) throw invalid(`files: ${id} is not a file of this project's sources`);
  return file;
}

const nameOf = ({ checksum, path }: Pick<Reading, 'checksum' | 'path'>) => `${checksum}/${path}`;

export const handler = handle(readingApi.update, async ({ host, user, engagement, body }) => {
  const targets = [];
  for (const id of body.files) {
    const file = await fileAt(host, engagement, id);
    const { start = 1, end = file.lines } = body.lines ?? {};
    if (body.lines && start > file.lines) throw invalid(`lines: ${file.path} ends at line ${file.lines}`);
    const key = { pid: idOf(engagement), email: user.email, path: file.path, checksum: file.sha256 };
    if (file.lines > 0) targets.push({ id, file, key, lines: { start, end: Math.min(end, file.lines) } });
  }

  const marks = [];
  for (const chunk of chunksOf(targets, MAX_WRITES)) {
    const saved = await retrying(async () => {
      const stored = await readings.getMany(
        host,
        chunk.map(({ key }) => key),
      );
      const marked = chunk.map(({ id, file, key, lines }) => {
        const { ranges = [], rev = 0 } = stored.find((reading) => nameOf(reading) === nameOf(key)) ?? {};
        return { id, file, reading: { ...key, ranges: markLines(ranges, lines, body.read), rev: rev + 1 } };
      });
      // Two commits may have the same file, and a transaction takes each row once.
      const distinct = new Map(marked.map(({ reading }) => [nameOf(reading), reading]));
      await commit(host, [...distinct.values()].map(readings.save));
      return marked;
    });
    marks.push(...saved.map(({ id, file, reading }) => markOf(id, file, reading)));
  }
  return marks;
});
