import type { PackedFile } from '#shared/domain/sources/snapshot.ts';
import { MAX_CODE_BYTES } from './measure.ts';

const WINDOW_BYTES = 32 * 1024 * 1024;
const SHOWN_BEFORE = 80;
const SHOWN = 240;

/** A stretch of a pack that one read fetches, and the text files in it, by path. */
export interface PackWindow {
  offset: number;
  size: number;
  files: PackedFile[];
}

/** Divides a pack, always in the same way. Binary files, and those too large to be code, are not searched. */
export function windowsOf(files: readonly PackedFile[]): PackWindow[] {
  const windows: PackWindow[] = [];
  const texts = files.filter(({ binary, size }) => !binary && size > 0 && size <= MAX_CODE_BYTES);
  for (const file of texts.sort((a, b) => a.offset - b.offset)) {
    let window = windows.at(-1);
    if (!window || file.offset + file.size - window.offset > WINDOW_BYTES) {
      window = { offset: file.offset, size: 0, files: [] };
      windows.push(window);
    }
    window.size = file.offset + file.size - window.offset;
    window.files.push(file);
  }
  for (const window of windows) window.files.sort((a, b) => (a.path < b.path ? -1 : 1));
  return windows;
}

/** A pattern folds case without moving anything, where lower-casing the text would shift columns after "İ". */
export const literal = (text: string, isCaseSensitive = false) =>
  new RegExp(text.replace(/[\\^$.*+?()[\]{}|/]/g, '\\$&'), isCaseSensitive ? 'g' : 'gi');

/** The first match on each line of `text` that has one. Lines end as in `splitLines`. */
export function* matchingLines(text: string, pattern: RegExp) {
  const lineEnd = /\r\n|\n|\r|$/g;
  let [line, start] = [1, 0];
  while (start < text.length) {
    pattern.lastIndex = start;
    const at = pattern.exec(text)?.index;
    if (at === undefined) return;
    let end = lineEnd.exec(text)?.index ?? text.length;
    for (; end <= at; end = lineEnd.exec(text)?.index ?? text.length)
      [line, start] = [line + 1, lineEnd.lastIndex];

    const from = end - start > SHOWN ? Math.max(start, at - SHOWN_BEFORE) : start;
    yield {
      line,
      column: at - start + 1,
      text: text.slice(from, Math.min(end, from + SHOWN)),
      offset: at - from,
    };
    [line, start] = [line + 1, lineEnd.lastIndex];
  }
}
