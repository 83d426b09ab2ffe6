import { expect, test } from 'vitest';
import { mix } from '#functions/engines/similarity/hash.ts';
import { mayBeNear, shinglesOf, signatureOf } from '#functions/engines/similarity/minhash.ts';

/** Of seeded pairs of functions that have `common` of their 100 n-grams and a band in common, the share that passes. */
function passing(common, pairs) {
  const verdicts = Array.from({ length: pairs }, (_, pair) => {
    const [a, b] = [1, 2].map((side) =>
      signatureOf(
        shinglesOf(Array.from({ length: 100 }, (_, at) => mix(mix(pair, at < common ? 0 : side), at))),
      ),
    );
    return a.bands.some((band) => b.bands.includes(band)) ? [mayBeNear(a.sketch, b.sketch)] : [];
  }).flat();
  return verdicts.filter(Boolean).length / verdicts.length;
}

test('the sketch keeps near functions, and sifts out most that share a band by chance', () => {
  expect(passing(75, 1000)).toBeGreaterThan(0.99);
  expect(passing(30, 3000)).toBeLessThan(0.25);
});
