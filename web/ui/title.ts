import { useEffect } from 'react';

/** Names the browser tab, most specific part first. */
export function useTitle(...parts: (string | undefined)[]) {
  const title = [...parts, 'Assay'].filter(Boolean).join(' · ');
  useEffect(() => {
    document.title = title;
    // A screen that fails to load has no title of its own, and must not keep this one.
    return () => {
      document.title = 'Assay';
    };
  }, [title]);
}
