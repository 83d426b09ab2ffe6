import { useCallback, useLayoutEffect, useRef } from 'react';

/** A handler that is always the same function, so that memoised parts sit out a key press. */
export function useStable<Args extends unknown[]>(handler: (...args: Args) => void) {
  const latest = useRef(handler);
  useLayoutEffect(() => {
    latest.current = handler;
  });
  return useCallback((...args: Args) => latest.current(...args), []);
}
