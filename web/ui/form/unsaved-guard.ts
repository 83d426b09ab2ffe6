import { useEffect } from 'react';
import { useBlocker } from 'react-router';
import { sessionToken } from '#web/api/session.ts';
import { confirmDiscard } from './form.tsx';

/** Asks before a link, the back button or a reload drops unsaved edits. A page can have only one. */
export function useUnsavedGuard(dirty: boolean) {
  const blocker = useBlocker(() => dirty && sessionToken.get() !== null);

  useEffect(() => {
    if (blocker.state !== 'blocked') return;
    void confirmDiscard().then((discard) => (discard ? blocker.proceed() : blocker.reset()));
  }, [blocker]);

  useEffect(() => {
    if (!dirty) return;
    const warn = (event: Event) => event.preventDefault();
    addEventListener('beforeunload', warn);
    return () => removeEventListener('beforeunload', warn);
  }, [dirty]);
}
