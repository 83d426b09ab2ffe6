import { useEffect, useEffectEvent } from 'react';
import { type BlockerFunction, useBlocker } from 'react-router';

/** The app's frame imports this file, and its first load has no room for dialogs. */
export const confirmDiscard = async () =>
  (await import('#web/ui/dialog.tsx')).confirm({
    title: 'Discard your changes?',
    message: "What you have typed hasn't been saved.",
    action: 'Discard',
    danger: true,
  });

interface Guard {
  /** Which navigations would drop the edits. By default, all. */
  when?: BlockerFunction;
  /** Called when the user agrees to drop them, as a form with a draft must then forget it. */
  onDiscard?: () => void;
}

/** A router takes one blocker, and a page may have several forms. */
const guards = new Set<Required<Guard>>();

/** For edits that outlive a change of the query string. */
export const leavesPage: BlockerFunction = ({ currentLocation, nextLocation }) =>
  currentLocation.pathname !== nextLocation.pathname;

/** Asks before a link, the back button or a reload drops unsaved edits. */
export function useUnsavedGuard(dirty: boolean, options: Guard = {}) {
  const when = useEffectEvent(options.when ?? (() => true));
  const onDiscard = useEffectEvent(() => options.onDiscard?.());
  useEffect(() => {
    if (!dirty) return;
    const guard = { when, onDiscard };
    const warn = (event: Event) => event.preventDefault();
    guards.add(guard);
    addEventListener('beforeunload', warn);
    return () => {
      guards.delete(guard);
      removeEventListener('beforeunload', warn);
    };
  }, [dirty]);
}

let objecting: Required<Guard>[] = [];

/** Does the asking for every guard. The app has one. While `isOn` says no, navigations pass. */
export function UnsavedGuards({ isOn }: { isOn: () => boolean }) {
  const blocker = useBlocker((navigation) => {
    objecting = [...guards].filter(({ when }) => isOn() && when(navigation));
    return objecting.length > 0;
  });
  useEffect(() => {
    if (blocker.state !== 'blocked') return;
    void confirmDiscard().then((discard) => {
      if (!discard) return blocker.reset();
      for (const { onDiscard } of objecting) onDiscard();
      blocker.proceed();
    });
  }, [blocker]);
  return null;
}
