import { isUtf8 } from 'node:buffer';

const SAMPLE_BYTES = 64 * 1024;

const share = (text: string, pattern: RegExp, of: number) =>
  (text.length - text.replace(pattern, '').length) / of;

export function decodeAs(encoding: string, bytes: Uint8Array): string {
  const decoder = new TextDecoder(encoding);
  // Unless it streams, Node 20 reads Windows-1252 as Latin-1 and loses its quotes, dashes and euro sign.
  return encoding === 'windows-1252' ? decoder.decode(bytes, { stream: true }) : decoder.decode(bytes);
}

/** UTF-16 shows by its byte-order mark, or by starting with ASCII whose every other byte is zero. */
export function utf16Of(bytes: Uint8Array): 'utf-16le' | 'utf-16be' | undefined {
  if (bytes[0] === 0xff && bytes[1] === 0xfe) return 'utf-16le';
  if (bytes[0] === 0xfe && bytes[1] === 0xff) return 'utf-16be';
  const zeroAt = (parity: number) =>
    bytes.length >= 16 && bytes.subarray(0, 16).every((byte, at) => (byte === 0) === (at % 2 === parity));
  if (zeroAt(1)) return 'utf-16le';
  return zeroAt(0) ? 'utf-16be' : undefined;
}

/**
 * Guesses the encoding of bytes that aren't valid UTF-8. Code is nearly all ASCII, which misleads
 * detectors that are made for prose, so only the other characters are weighed.
 */
export function legacyEncodingOf(bytes: Uint8Array): string {
  const first = bytes.findIndex((byte) => byte >= 0x80);
  const sample = Buffer.from(bytes.subarray(first, first + SAMPLE_BYTES));
  // Streaming keeps a character that the sample's end cuts from counting as an error.
  const foreign = (encoding: string) =>
    new TextDecoder(encoding).decode(sample, { stream: true }).replace(/\p{ASCII}+/gu, '');
  const raw = sample.toString('latin1');
  const highBytes = raw.replace(/\p{ASCII}+/gu, '').length;

  const utf8 = foreign('utf-8');
  if (share(utf8, /\ufffd/g, utf8.length) < 0.2) return 'utf-8';
  const japanese = foreign('shift_jis');
  const hasKana = share(japanese, /[\u3041-\u30ff]{2,}/g, japanese.length) > 0.15;
  if (hasKana && !japanese.includes('\ufffd')) return 'shift_jis';
  // Common hanzi are two high bytes, where a Western accent stands alone among ASCII letters.
  const paired = highBytes >= 4 && share(raw, /[\xa1-\xf7][\xa1-\xfe]/g, highBytes) > 0.8;
  // Russian pairs up too, but its small letters all lie above 0xdf, and few hanzi start there.
  const cyrillic = share(raw, /[\xc0-\xff][\xe0-\xff]{2,}/g, highBytes) > 0.7;
  if (cyrillic) return 'windows-1251';
  return paired && !foreign('gbk').includes('\ufffd') ? 'gbk' : 'windows-1252';
}

export function encodingOf(bytes: Uint8Array): string {
  const hasUtf8Mark = bytes[0] === 0xef && bytes[1] === 0xbb && bytes[2] === 0xbf;
  return utf16Of(bytes) ?? (hasUtf8Mark || isUtf8(bytes) ? 'utf-8' : legacyEncodingOf(bytes));
}
