import { countOf } from '#shared/domain/common/format.ts';
import type { Finding } from '#shared/domain/findings/finding.ts';
import { type Location, splitFile } from '#shared/domain/sources/location.ts';
import { column, plain, remark, separated, table } from './blocks.ts';
import type { Draft, Run } from './model.ts';

const MAX_FILES = 12;
const MAX_PER_FILE = 30;
const MAX_TARGETS = 50;

export const extensionOf = (file: string) => file.slice(file.lastIndexOf('.') + 1);

const linesOf = ({ start, end }: Location) =>
  start.line === end.line ? `${start.line}` : `${start.line}–${end.line}`;

/** Distinct places by file: files in the author's order, places in the file's. */
export function byFile(locations: readonly Location[]): [file: string, places: Location[]][] {
  const files = new Map<string, Map<string, Location>>();
  for (const place of locations)
    files.set(place.file, (files.get(place.file) ?? new Map()).set(linesOf(place), place));
  return [...files].map(([file, places]) => [
    file,
    [...places.values()].sort((a, b) => a.start.line - b.start.line),
  ]);
}

/** A line for each file, such as "src/Pair.sol: 63–99, 172". Line 0 stands for the whole file. */
export function locationList(locations: readonly Location[]): Run[] {
  const files = byFile(locations);
  const listed = files
    .slice(0, MAX_FILES)
    .map(([file, places]) => [file, places.slice(0, MAX_PER_FILE)] as const);
  const rows = listed.map(([file, places]) => {
    const lines = places.filter(({ start }) => start.line > 0).map(linesOf);
    return [
      { text: splitFile(file).path, at: places[0] },
      ...(lines.length > 0 ? [{ text: `: ${lines.join(', ')}`, muted: true }] : []),
    ];
  });
  const cut = files.flatMap(([, places]) => places).length - listed.flatMap(([, places]) => places).length;
  return separated(
    [...rows, cut > 0 ? [{ text: `and ${countOf(cut, 'more location')}`, muted: true }] : []],
    '\n',
  );
}

export function pentestLocationTable(locations: Finding['pentestLocations']): Draft[] {
  const code = (text?: string): Run[] => (text ? [{ text, code: true }] : []);
  // Where all or none are fixed, the finding's status says so.
  const isRetested = new Set(locations.map(({ fixed }) => Boolean(fixed))).size > 1;
  const cut = locations.length - MAX_TARGETS;
  return [
    ...table(
      [
        column('Method', 11),
        column('Target', 52),
        column('Parameter', 16),
        column('Note', 21),
        column('Retest', 10),
      ],
      // Targets aren't links: they may carry a working payload.
      locations
        .slice(0, MAX_TARGETS)
        .map((at) => [
          code(at.method),
          code(at.target),
          code(at.parameter),
          plain(at.note),
          plain(isRetested ? (at.fixed ? 'Fixed' : 'Open') : ''),
        ]),
    ),
    ...(cut > 0 ? remark(`And ${countOf(cut, 'more location')}.`) : []),
  ];
}
