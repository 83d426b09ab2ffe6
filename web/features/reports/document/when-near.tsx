import { Box } from '@chakra-ui/react';
import { type ReactNode, useState } from 'react';

/** Holds a place for its children until the reader scrolls close, so that a long report opens at once. */
export function WhenNear({ children }: { children: ReactNode }) {
  const [near, setNear] = useState(false);
  if (near) return children;
  function watch(placeholder: HTMLElement) {
    const observer = new IntersectionObserver(
      (entries) => setNear(entries.some(({ isIntersecting }) => isIntersecting)),
      { scrollMargin: '800px' },
    );
    observer.observe(placeholder);
    return () => observer.disconnect();
  }
  return <Box ref={watch} h="80" />;
}
