let last: Promise<unknown> = Promise.resolve();

/** Runs saves one after another, so that they reach the server in the order of the key presses. */
export function inTurn<Result>(work: () => Promise<Result>): Promise<Result> {
  const result = last.then(work);
  last = result.catch(() => undefined);
  return result;
}
