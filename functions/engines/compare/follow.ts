import type { Word } from '#functions/engines/similarity/tokens.ts';
import { groupBy } from '#shared/domain/common/figures.ts';
import type { Change } from '#shared/domain/rounds/round.ts';
import type { LineRange } from '#shared/domain/sources/reading.ts';
import { spellingOf } from './code.ts';
import { type Comparison, keptIn } from './comparison.ts';
import type { File, Statement } from './structure.ts';

/** Lines of a file. Line 0 stands for all of it. */
export interface Place extends LineRange {
  path: string;
}

export interface Followed {
  change: Change;
  /** Where it is now, if it is untouched or changed. */
  place?: Place;
  /** Where it may be, if that is unsure. */
  candidates?: Place[];
}

/** Some of a statement's words. */
interface Piece {
  statement: Statement;
  words: Word[];
}

const firstLine = ({ words }: Pick<Piece, 'words'>) => words[0]?.line ?? 0;
const lastLine = ({ words }: Pick<Piece, 'words'>) => words.at(-1)?.line ?? 0;

export const statementsOn = ({ statements }: File, { start, end }: LineRange) =>
  statements.filter((statement) => firstLine(statement) <= end && lastLine(statement) >= start);

function piecesOn(file: File, range: LineRange): Piece[] {
  return statementsOn(file, range).flatMap((statement) => {
    const words = statement.words.filter(({ line }) => range.start <= line && line <= range.end);
    return words.length > 0 ? { statement, words } : [];
  });
}

/** What stands in a piece's place: all between the words that were kept on either side of it. */
function counterpartOf({ statement, words }: Piece): Piece | undefined {
  const { partner } = statement;
  if (!partner) return undefined;
  if (words.length === statement.words.length) return { statement: partner, words: partner.words };
  const first = statement.words.findIndex(({ line }) => line === words[0]?.line);
  const last = first + words.length - 1;
  const kept = [...keptIn(statement)];
  const from = (kept.findLast(([at]) => at < first)?.[1] ?? -1) + 1;
  const between = partner.words.slice(from, kept.find(([at]) => at > last)?.[1]);
  // New lines above or below, such as another argument, are not the piece's own.
  const own = kept.filter(([at]) => first <= at && at <= last).flatMap(([, at]) => partner.words[at] ?? []);
  const isWhole = own.length === words.length;
  const [start, end] = [firstLine({ words: own }), lastLine({ words: own })];
  const now = isWhole ? between.filter(({ line }) => start <= line && line <= end) : between;
  return now.length > 0 ? { statement: partner, words: now } : undefined;
}

const fileOf = ({ statement }: Piece) => statement.member.file;

/** Whether the pieces still follow one another, with nothing new between them or on their lines. */
function isUnbroken(pieces: Piece[]): boolean {
  const [first, last] = [pieces[0], pieces.at(-1)];
  if (!first || !last) return false;
  const { statements } = fileOf(first);
  const [above, below] = [statements[first.statement.index - 1], statements[last.statement.index + 1]];
  const isNew = (one: Statement) => !one.partner;
  return (
    pieces.every(({ statement }, at) => statement === statements[first.statement.index + at]) &&
    !(above && isNew(above) && lastLine(above) === firstLine(first)) &&
    !(below && isNew(below) && firstLine(below) === lastLine(last))
  );
}

/** The lines of the largest group, where the pieces have been scattered. */
function placeOf(pieces: Piece[], groupOf: (piece: Piece) => object): Place | undefined {
  const sizeOf = (group: Piece[]) => group.flatMap(({ words }) => words).length;
  const [main = []] = [...groupBy(pieces, groupOf).values()].sort((a, b) => sizeOf(b) - sizeOf(a));
  const inOrder = main.toSorted((a, b) => a.statement.index - b.statement.index);
  const [first, last] = [inOrder[0], inOrder.at(-1)];
  return first && last && { path: fileOf(first).code.path, start: firstLine(first), end: lastLine(last) };
}

/** The lines without code that run on from `line`, upwards (-1) or downwards (1), nearest first. */
function gapBeside(file: File, line: number, step: number): string[] {
  const lines = file.statements.flatMap(({ words }) => words.map((word) => word.line));
  const { lines: texts } = file.code;
  const gap =
    step < 0
      ? texts.slice(lines.findLast((at) => at < line) ?? 0, line - 1).reverse()
      : texts.slice(line, (lines.find((at) => at > line) ?? texts.length + 1) - 1);
  return gap.map((text) => text.trim());
}

/** A range that began or ended with comments takes them along. */
function withMargins(place: Place, range: LineRange, code: LineRange, before: File, after: File): Place {
  function margin(lines: number, edge: number, line: number, step: number) {
    if (lines <= 0) return 0;
    const [gap, text] = [gapBeside(after, line, step), before.code.lines[edge - 1]?.trim()];
    const found = text && gap[lines - 1] !== text ? gap.indexOf(text) + 1 : 0;
    return found || Math.min(lines, gap.length);
  }
  return {
    path: place.path,
    start: place.start - margin(code.start - range.start, range.start, place.start, -1),
    end: place.end + margin(range.end - code.end, range.end, place.end, 1),
  };
}

/** A range without code is about its comment, which is looked for above the code that came next. */
function followComment(file: File, range: LineRange): Followed {
  const next = file.statements.find((statement) => lastLine(statement) > range.end);
  const [piece] = next ? piecesOn(file, { start: range.end, end: lastLine(next) }) : [];
  const anchor = piece && counterpartOf(piece);
  const home = anchor ? fileOf(anchor) : !next && file.partner;
  if (!home || next?.rivals) return { change: next?.rivals || file.rivals ? 'unsure' : 'gone' };
  const below = anchor ? firstLine(anchor) : home.code.lines.length + 1;
  const gap = gapBeside(home, below, -1);
  const texts = file.code.lines.slice(range.start - 1, range.end).map((text) => text.trim());
  const at = gap.findIndex((_, from) =>
    texts.every((text, up) => gap[from + texts.length - 1 - up] === text),
  );
  const { path } = home.code;
  if (at >= 0)
    return { change: 'untouched', place: { path, start: below - at - texts.length, end: below - at - 1 } };
  if (!gap.some(Boolean)) return { change: 'gone' };
  const [start, end] = [below - 1 - gap.findLastIndex(Boolean), below - 1 - gap.findIndex(Boolean)];
  return { change: 'changed', place: { path, start, end } };
}

function followFile({ code, partner, rivals }: File): Followed {
  const whole = (file: File) => ({ path: file.code.path, start: 0, end: 0 });
  if (!partner) return rivals ? { change: 'unsure', candidates: rivals.map(whole) } : { change: 'gone' };
  const isSame = spellingOf(code.statements.flat()) === spellingOf(partner.code.statements.flat());
  return { change: isSame ? 'untouched' : 'changed', place: whole(partner) };
}

function candidatesFor(pieces: Piece[]): Place[] {
  const count = pieces.reduce((most, { statement }) => Math.max(most, statement.rivals?.length ?? 0), 0);
  const places = Array.from({ length: count }, (_, choice) => {
    const chosen = pieces.flatMap(({ statement: { rivals, partner } }) => rivals?.[choice] ?? partner ?? []);
    return (
      placeOf(
        chosen.map((statement) => ({ statement, words: statement.words })),
        fileOf,
      ) ?? []
    );
  }).flat();
  return [...new Map(places.map((place) => [JSON.stringify(place), place])).values()];
}

/** What became of some lines of the earlier version. */
export function follow({ before, after }: Comparison, { path, start, end }: Place): Followed {
  const file = before.get(path);
  if (!file || start > file.code.lines.length) return { change: 'unsure' };
  if (start === 0) return followFile(file);
  const range = { start, end: Math.min(end, file.code.lines.length) };
  const pieces = piecesOn(file, range);
  const code = placeOf(pieces, fileOf);
  if (!code) return followComment(file, range);

  const counterparts = pieces.map(counterpartOf);
  const found = counterparts.filter((piece) => piece !== undefined);
  const isSame = (piece: Piece, at: number) =>
    spellingOf(piece.words) === spellingOf(counterparts[at]?.words ?? []);
  const isCertain = ({ statement }: Piece) => !statement.rivals;
  // Doubt about a part doesn't matter when the rest is there and has changed.
  const hasEdit = pieces.some((piece, at) => isCertain(piece) && counterparts[at] && !isSame(piece, at));
  // Nor does it matter which twin was removed, when the range held more of them than are left.
  const doubtful = pieces.filter((piece) => !isCertain(piece));
  const heirs = new Set(doubtful.flatMap(({ statement }) => statement.rivals ?? []));
  const hasLoss = heirs.size < doubtful.length && doubtful.some(({ statement }) => statement.partner);
  if (doubtful.length > 0 && !hasEdit && !hasLoss)
    return { change: 'unsure', candidates: candidatesFor(pieces) };

  const inOneMember = pieces.every(({ statement }) => statement.member === pieces[0]?.statement.member);
  const isUntouched = pieces.every(isSame) && isUnbroken(found);
  const place = placeOf(found, inOneMember && !isUntouched ? ({ statement }) => statement.member : fileOf);
  const home = place && after.get(place.path);
  if (!home) return { change: 'gone' };
  return {
    change: isUntouched ? 'untouched' : 'changed',
    place: withMargins(place, range, code, file, home),
  };
}
