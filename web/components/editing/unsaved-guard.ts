import { useEffect, useEffectEvent } from 'react';
import { useBlocker } from 'react-router';
import { sessionToken } from '#web/api/session.ts';
import { confirmDiscard } from '#web/ui/form/form.tsx';

/**
 * Asks before a link, the back button or a reload drops unsaved edits. A page can have only one. With
 * `outlivesQuery`, the edits survive a change of the query string, so that passes unasked.
 * `onDiscard` is called when the user agrees to drop them, as a form with a draft must then forget it.
 */
export function useUnsavedGuard(dirty: boolean, outlivesQuery = false, onDiscard?: () => void) {
  const blocker = useBlocker(({ currentLocation, nextLocation }) => {
    const stays = outlivesQuery && currentLocation.pathname === nextLocation.pathname;
    return dirty && !stays && sessionToken.get() !== null;
  });

  const discarded = useEffectEvent(() => onDiscard?.());
  useEffect(() => {
    if (blocker.state !== 'blocked') return;
    void confirmDiscard().then((discard) => {
      if (!discard) return blocker.reset();
      discarded();
      blocker.proceed();
    });
  }, [blocker]);

  useEffect(() => {
    if (!dirty) return;
    const warn = (event: Event) => event.preventDefault();
    addEventListener('beforeunload', warn);
    return () => removeEventListener('beforeunload', warn);
  }, [dirty]);
}
