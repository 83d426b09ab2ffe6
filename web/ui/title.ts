import { useEffect } from 'react';

/** Names the browser tab, most specific part first. */
export function useTitle(...parts: (string | undefined)[]) {
  const title = [...parts, 'Assay'].filter(Boolean).join(' · ');
  useEffect(() => {
    document.title = title;
  }, [title]);
}
