import type { Block, CodeLine } from '#functions/reports/document.ts';
import { syntaxColors } from '#functions/reports/theme.ts';
import { countOf } from '#shared/domain/format.ts';
import { splitLines } from '#shared/domain/lines.ts';
import { type Location, splitFile } from '#shared/domain/location.ts';
import { remark } from './blocks.ts';
import { highlight } from './highlight.ts';
import { byFile } from './locations.ts';

const CONTEXT_LINES = 2;
const MAX_EXCERPTS = 5;
/** A longer excerpt keeps its head and tail. */
const MAX_LINES = 40;
const HEAD_LINES = 26;
const TAIL_LINES = 8;
const MAX_LINE_LENGTH = 500;

/** Gives a file's numbered and coloured lines, or none if the file isn't at hand. */
export type CodeReader = (file: string) => CodeLine[];

/** Whole files are coloured, once each, because an excerpt may start inside a comment or string. */
export function codeReader(files: ReadonlyMap<string, string>): CodeReader {
  const read = new Map<string, CodeLine[]>();
  return (file) => {
    const text = files.get(file);
    if (!text) return [];
    const lines = read.get(file) ?? colour(text, file.slice(file.lastIndexOf('.') + 1));
    read.set(file, lines);
    return lines;
  };
}

function colour(text: string, extension: string): CodeLine[] {
  const lines = splitLines(text);
  const shown = lines.map((line) => line.slice(0, MAX_LINE_LENGTH).replace(/\p{Cs}$/u, ''));
  return highlight(shown, extension).map(({ tokens }, index) => {
    const cut = (lines[index]?.length ?? 0) - MAX_LINE_LENGTH;
    const notice =
      cut > 0 ? [{ text: ` … ${countOf(cut, 'more character')}`, color: syntaxColors.comment }] : [];
    return { number: index + 1, tokens: [...tokens, ...notice] };
  });
}

/** Joins the places, given in order of their first line, whose context would touch. */
function neighbourhoods(places: Location[]) {
  const groups: { from: number; to: number; places: Location[] }[] = [];
  for (const place of places) {
    const from = Math.max(1, place.start.line - CONTEXT_LINES);
    const to = place.end.line + CONTEXT_LINES;
    const last = groups.at(-1);
    if (last && from <= last.to + 1) {
      last.to = Math.max(last.to, to);
      last.places.push(place);
    } else groups.push({ from, to, places: [place] });
  }
  return groups;
}

const textOfLine = ({ tokens }: CodeLine) => tokens.map(({ text }) => text).join('');

function withoutBlankEdges(lines: CodeLine[]): CodeLine[] {
  const matters = (line: CodeLine) => line.mark || textOfLine(line).trim();
  return lines.slice(lines.findIndex(matters), lines.findLastIndex(matters) + 1);
}

function shortened(lines: CodeLine[]): CodeLine[] {
  if (lines.length <= MAX_LINES) return lines;
  const text = `${countOf(lines.length - HEAD_LINES - TAIL_LINES, 'line')} not shown`;
  return [
    ...lines.slice(0, HEAD_LINES),
    { tokens: [{ text }], mark: 'omitted' },
    ...lines.slice(-TAIL_LINES),
  ];
}

/** The code at a finding's locations, with the flagged lines marked. */
export function excerpts(locations: readonly Location[], read: CodeReader): Block[] {
  const all = byFile(locations).flatMap(([file, places]) => {
    const { length } = read(file);
    const inFile = places.filter(({ start }) => start.line >= 1 && start.line <= length);
    return neighbourhoods(inFile).map((group) => ({ file, ...group }));
  });

  const shown = all.slice(0, MAX_EXCERPTS).map(({ file, from, to, places }): Block => {
    const isFlagged = (line: number) =>
      places.some(({ start, end }) => line >= start.line && line <= end.line);
    const lines = read(file)
      .slice(from - 1, to)
      .map((line, index): CodeLine => (isFlagged(from + index) ? { ...line, mark: 'flagged' } : line));
    return { kind: 'code', caption: splitFile(file).path, lines: shortened(withoutBlankEdges(lines)) };
  });

  const cut = all.slice(MAX_EXCERPTS).flatMap(({ places }) => places).length;
  return cut > 0
    ? [...shown, ...remark(`The code at ${countOf(cut, 'more location')} is not shown.`)]
    : shown;
}
