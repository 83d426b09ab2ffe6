/** Remembers a function's result for each value of its first argument. */
export function memo<Key, Rest extends unknown[], Result>(compute: (key: Key, ...rest: Rest) => Result) {
  const results = new Map<Key, { result: Result }>();
  return (key: Key, ...rest: Rest): Result => {
    const known = results.get(key) ?? { result: compute(key, ...rest) };
    results.set(key, known);
    return known.result;
  };
}
