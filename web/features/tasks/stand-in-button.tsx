import { lazy, Suspense, useState } from 'react';
import { standInOf } from '#shared/domain/sources/library.ts';
import { Button } from '#web/ui/button.tsx';

const StandInBrowser = lazy(async () => ({
  default: (await import('#web/components/sources/library-browser.tsx')).StandInBrowser,
}));

/** Opens the npm release that a warning says stood in for a library. */
export function StandInButton({ warning }: { warning: string }) {
  const [isOpen, setOpen] = useState(false);
  const standIn = standInOf(warning);
  if (!standIn) return null;
  return (
    <>
      <Button size="2xs" ms="2" bg="bg" aria-label={`Browse ${standIn.name}`} onClick={() => setOpen(true)}>
        Browse
      </Button>
      <Suspense>{isOpen && <StandInBrowser standIn={standIn} onClose={() => setOpen(false)} />}</Suspense>
    </>
  );
}
