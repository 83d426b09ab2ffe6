import { pack, slice } from './bits.ts';
import { constant, type Term } from './term.ts';

/** One byte of a word, counted from the highest. A gap in a list of these is a zero. */
export type Byte = { word: Term; index: number } | undefined;

export const bytesOfWord = (word: Term): Byte[] =>
  Array.from({ length: 32 }, (_, index) => ({ word, index }));

export const bytesOf = (data: Uint8Array): Byte[] =>
  Array.from(data, (value) => (value === 0 ? undefined : { word: constant(value), index: 31 }));

export const bytesAt = (bytes: readonly Byte[], offset: number, length: number): Byte[] =>
  Array.from({ length }, (_, index) => bytes[offset + index]);

/** Up to 32 bytes as a number. Neighbours from one word are cut from it together. */
export function wordAt(bytes: readonly Byte[], offset: number, length = 32): Term {
  const fields = [];
  for (let start = 0; start < length; ) {
    const first = bytes[offset + start];
    let count = 1;
    if (first) {
      const follows = (next: Byte) => next?.word === first.word && next.index === first.index + count;
      while (start + count < length && follows(bytes[offset + start + count])) count++;
      if (count === 32) return first.word;
      const value = slice(first.word, 8 * (32 - first.index - count), 8 * count);
      fields.push({ value, shift: 8 * (length - start - count) });
    }
    start += count;
  }
  return pack(fields);
}

/** As words, of which the last may be short. */
export const wordsIn = (bytes: readonly Byte[]) =>
  Array.from({ length: Math.ceil(bytes.length / 32) }, (_, index) =>
    wordAt(bytes, 32 * index, Math.min(32, bytes.length - 32 * index)),
  );
