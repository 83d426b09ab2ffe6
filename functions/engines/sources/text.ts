import { isUtf8 } from 'node:buffer';
import { analyse } from 'chardet';
import iconv from 'iconv-lite';
import { languageOf } from './languages.ts';

/** chardet reads about a megabyte a second. */
const SAMPLE_BYTES = 1024 * 1024;
const START_BYTES = 8000;

/** Valid UTF-8 is not put to a guess: chardet takes English with one dash in it for Windows-1252. */
function encodingOf(bytes: Uint8Array): string {
  const guesses = isUtf8(bytes) ? [] : analyse(bytes.subarray(0, SAMPLE_BYTES));
  return guesses.find(({ name }) => iconv.encodingExists(name))?.name ?? 'utf-8';
}

/** Text, however it was saved. A byte-order mark is dropped, and line ends stay as they are. */
export const decodeText = (bytes: Uint8Array): string => iconv.decode(bytes, encodingOf(bytes));

/** For a text that comes in pieces, of which `start` is the first. */
export const decoderFor = (start: Uint8Array) => iconv.getDecoder(encodingOf(start));

/**
 * Judges by the share of unprintable characters at the start, since a report may quote a NUL. A file that is named
 * as source code is never binary, or a client could hide a contract from its audit by what a comment holds.
 */
export function isBinary(bytes: Uint8Array, path = ''): boolean {
  const start = bytes.subarray(0, START_BYTES);
  if (languageOf(path) || !start.includes(0)) return false;
  const text = decodeText(start);
  return (text.match(/[^\P{C}\s]|\ufffd/gu)?.length ?? 0) > text.length * 0.02;
}
