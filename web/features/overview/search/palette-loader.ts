import { useQuery } from '@tanstack/react-query';
import { useEffect, useState } from 'react';

const PRELOAD_AFTER_MS = 1_000;

/**
 * The palette, once its code has arrived. That stays out of the first load, but follows soon after, so
 * that nothing typed straight after the shortcut is lost.
 */
export function usePalette(wanted: boolean) {
  const [settled, setSettled] = useState(false);
  useEffect(() => {
    const timer = setTimeout(() => setSettled(true), PRELOAD_AFTER_MS);
    return () => clearTimeout(timer);
  }, []);
  return useQuery({
    queryKey: ['palette'],
    queryFn: () => import('./command-palette.tsx'),
    enabled: wanted || settled,
    staleTime: Number.POSITIVE_INFINITY,
  }).data?.CommandPalette;
}
