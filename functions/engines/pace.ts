import { setImmediate } from 'node:timers/promises';

const TURN_MS = 20;

/** As `map`, but it lets other work in every so often. On one machine, everyone's requests share this thread. */
export async function paced<T, Result>(items: Iterable<T>, make: (item: T) => Result | Promise<Result>) {
  const results: Result[] = [];
  let since = performance.now();
  for (const item of items) {
    results.push(await make(item));
    if (performance.now() - since < TURN_MS) continue;
    await setImmediate();
    since = performance.now();
  }
  return results;
}
