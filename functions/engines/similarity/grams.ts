import { mix } from './hash.ts';
import { classOf, FIXED, NAME } from './tokens.ts';

/**
 * A hash for each run of `size` tokens. A name counts only by how far back in the run it last stood (Baker's
 * parameterised matching), so renaming changes no hash, while `a = a + b` still differs from `a = b + c`.
 */
export function gramsOf(codes: Int32Array, size: number): Int32Array {
  const lastSeen = new Map<number, number>();
  const distances = codes.map((code, at) => {
    if (classOf(code) !== NAME) return 0;
    const distance = at - (lastSeen.get(code) ?? at);
    lastSeen.set(code, at);
    return distance;
  });
  const grams = new Int32Array(Math.max(codes.length - size + 1, 0));
  for (let start = 0; start < grams.length; start++) {
    let hash = size;
    for (let offset = 0; offset < size; offset++) {
      const code = codes[start + offset] ?? 0;
      const distance = distances[start + offset] ?? 0;
      hash = mix(
        hash,
        classOf(code) === FIXED ? code : classOf(code) | (distance <= offset ? distance << 2 : 0),
      );
    }
    grams[start] = hash;
  }
  return grams;
}

/**
 * Winnowing (Schleimer, Wilkerson and Aiken, 2003): the position of the least hash in each window. Two texts
 * that share a whole window choose the same hash in it.
 */
export function winnow(grams: Int32Array, window: number): number[] {
  const chosen: number[] = [];
  let least = -1;
  for (let end = Math.min(window, grams.length) - 1; end >= 0 && end < grams.length; end++) {
    const start = Math.max(end - window + 1, 0);
    if (least < start) {
      least = start;
      for (let at = start; at <= end; at++) if ((grams[at] ?? 0) <= (grams[least] ?? 0)) least = at;
    } else if ((grams[end] ?? 0) < (grams[least] ?? 0)) least = end;
    if (chosen.at(-1) !== least) chosen.push(least);
  }
  return chosen;
}
