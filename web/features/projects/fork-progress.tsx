import { HStack } from '@chakra-ui/react';
import { useEffect } from 'react';
import { invalidate } from '#web/api/queries.ts';
import { projectUpdate } from '#web/api/save-project.ts';
import { Spinner } from '#web/ui/spinner.tsx';

/** Rendered while a fork is `busy`. Whatever was read in that time is incomplete, so it is read again after. */
export function ForkProgress() {
  useEffect(() => () => void invalidate(...projectUpdate.invalidates), []);
  return (
    <HStack role="status" flexShrink="0" ms="2" color="fg.muted">
      <Spinner size="small" /> Copying the scope and findings…
    </HStack>
  );
}
