import type { Host } from '#functions/integrations/host.ts';
import { filesOf } from '#functions/store/packs.ts';
import { type Reading, readingsOf } from '#functions/store/projects.ts';
import { type Engagement, idOf } from '#shared/domain/projects/engagement.ts';
import { fileId } from '#shared/domain/sources/location.ts';
import { linesIn, type ReadMark } from '#shared/domain/sources/reading.ts';
import type { SourceFile } from '#shared/domain/sources/snapshot.ts';
import { rootOf } from '#shared/domain/sources/source.ts';

export const markOf = (id: string, file: SourceFile, { email, ranges }: Reading): ReadMark => ({
  id,
  email,
  ranges,
  whole: linesIn(ranges) >= file.lines,
});

/** Everyone's marks, in each of the project's sources that has the file as it was read. */
export async function readMarksOf(host: Host, engagement: Engagement): Promise<ReadMark[]> {
  const stored = await readingsOf(host, idOf(engagement));
  const marks: ReadMark[][] = [];
  for (const root of stored.length > 0 ? new Set(engagement.sources.map(rootOf)) : []) {
    const files = await filesOf(host, root);
    marks.push(
      stored.flatMap((reading) => {
        const file = files?.get(reading.path);
        return file?.sha256 === reading.checksum ? markOf(fileId(root, file.path), file, reading) : [];
      }),
    );
  }
  return marks.flat().filter(({ ranges }) => ranges.length > 0);
}
