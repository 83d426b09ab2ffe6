/** Seeded, so that every demo firm has the same past. */
export function chanceFrom(seed: number) {
  let state = seed;
  function next(): number {
    state = (state * 48_271) % 2_147_483_647;
    return state / 2_147_483_647;
  }
  return {
    happens: (probability: number) => next() < probability,
    between: (low: number, high: number) => low + next() * (high - low),
    shuffled: <T>(items: readonly T[]): T[] =>
      items
        .map((item) => ({ item, place: next() }))
        .sort((a, b) => a.place - b.place)
        .map(({ item }) => item),
  };
}

export type Chance = ReturnType<typeof chanceFrom>;
