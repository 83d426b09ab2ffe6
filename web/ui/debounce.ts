import { useEffect, useState } from 'react';

/** `value`, once it has stopped changing: for asking the server about what is being typed. */
export function useDebounced(value: string, delay = 200): string {
  const [settled, setSettled] = useState(value);
  useEffect(() => {
    const timer = setTimeout(() => setSettled(value), delay);
    return () => clearTimeout(timer);
  }, [value, delay]);
  return settled;
}
