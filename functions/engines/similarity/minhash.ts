import { keyOf, mix } from './hash.ts';

/** A function as the set of its n-grams, in order. Sixteen bits tell apart the few hundred that one has. */
export type Shingles = Uint16Array;

export const shinglesOf = (grams: Iterable<number>): Shingles =>
  Uint16Array.from(new Set(Array.from(grams, (gram) => gram >>> 16))).sort();

export function sharedBy(a: Shingles, b: Shingles): number {
  let shared = 0;
  for (let i = 0, j = 0; i < a.length && j < b.length; ) {
    const difference = (a[i] ?? 0) - (b[j] ?? 0);
    if (difference === 0) shared++;
    if (difference <= 0) i++;
    if (difference >= 0) j++;
  }
  return shared;
}

/** Dice's coefficient: the share of the two functions' n-grams that both have. */
export const similarityOf = (a: Shingles, b: Shingles) => (2 * sharedBy(a, b)) / (a.length + b.length || 1);

/** From here up, two functions are nearly the same. */
export const NEAR = 0.75;

const BANDS = 8;
const ROWS = 3;

const minHashesOf = (shingles: Shingles) =>
  Array.from({ length: BANDS }, (_, band) =>
    Array.from({ length: ROWS }, (_, row) => {
      const seed = mix(band, row << 8);
      let min = 2 ** 31;
      for (const shingle of shingles) min = Math.min(min, mix(seed, shingle));
      return min;
    }),
  );

/**
 * MinHash bands. Functions that are 75% alike share one with a chance of 86%, those 85% alike with 98%, and
 * those 30% alike with 4%. The sketch has a digit of each hash, with which `mayBeNear` sifts the last kind out.
 */
export function signatureOf(shingles: Shingles): { bands: string[]; sketch: string } {
  const hashes = shingles.length > 0 ? minHashesOf(shingles) : [];
  return {
    bands: hashes.map((least, band) => keyOf([band, ...least])),
    sketch: hashes
      .flat()
      .map((hash) => (hash & 31).toString(32))
      .join(''),
  };
}

/** Of two functions that share a band, those 75% alike pass this all but 3 times in 1,000. */
export const mayBeNear = (sketch: string, other: string) =>
  [...sketch].filter((digit, at) => digit === other[at]).length >= 10;

/** What the index knows a function by. */
export interface Print {
  /** Equal for the same function. */
  key: string;
  /** Empty for one so short that only the very same code means anything. */
  shingles: Shingles;
}

/** 1 is kept for the same function: others can share every n-gram. */
export const likeness = (a: Print, b: Print) =>
  a.key === b.key ? 1 : Math.min(similarityOf(a.shingles, b.shingles), 0.99);
