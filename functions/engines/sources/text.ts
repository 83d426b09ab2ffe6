import { decodeAs, encodingOf, utf16Of } from './encoding.ts';

const SNIFFED_BYTES = 8192;

/** Text, however it was saved. A byte-order mark is dropped, and line ends stay as they are. */
export const decodeText = (bytes: Uint8Array): string => decodeAs(encodingOf(bytes), bytes);

// Text has tabs, line and page ends (9 to 13), DOS's end-of-file mark (26) and colour escapes (27).
const isControl = (code: number) => code < 32 && (code < 9 || code > 13) && code !== 26 && code !== 27;

/**
 * Judges by the share of control characters at the start. One stray NUL isn't enough, or a client could
 * hide a contract from its audit by putting one in a comment.
 */
export function isBinary(bytes: Uint8Array): boolean {
  const start = bytes.subarray(0, SNIFFED_BYTES);
  const utf16 = utf16Of(start);
  const codes = utf16 ? Buffer.from(decodeAs(utf16, start)) : start;
  let controls = 0;
  for (let at = 0; at < codes.length; at++) if (isControl(codes[at] ?? 0)) controls++;
  return controls > codes.length * 0.02;
}
