import { useEffect, useRef, useState } from 'react';
import { useLocation } from 'react-router';

/** The id of the frame around every screen, where the skip link leads. */
export const CONTENT_ID = 'content';

export const isFocusLost = () => document.activeElement === document.body;

/** Whether no control has the focus, so that a list or the code may take it. */
export const isFocusIdle = () => isFocusLost() || document.activeElement?.id === CONTENT_ID;

const focusContent = () => document.getElementById(CONTENT_ID)?.focus({ preventScroll: true });

/** A new screen takes the focus from the sidebar, or from a link that went with the old screen. Tabs keep it. */
export function useFocusOnArrival() {
  const { pathname } = useLocation();
  const left = useRef(pathname);
  useEffect(() => {
    if (left.current === pathname) return;
    left.current = pathname;
    if (!document.activeElement?.closest(`#${CONTENT_ID}, [aria-modal=true]`)) focusContent();
  }, [pathname]);
}

/** A menu's item goes with the menu, so its button stands for it. */
function findOpener() {
  const menu = document.activeElement?.closest('[role=menu]');
  return menu ? document.querySelector(`[aria-controls="${CSS.escape(menu.id)}"]`) : document.activeElement;
}

/** If the focus goes with the calling dialog, gives it to what opened that, or else to the screen. */
export function useFocusReturn() {
  const [opener] = useState(findOpener);
  useEffect(
    () => () =>
      void setTimeout(() => {
        if (isFocusLost() && opener instanceof HTMLElement) opener.focus({ preventScroll: true });
        // A question that closes with its form leaves that time to return the focus first.
        setTimeout(() => isFocusLost() && focusContent(), 100);
      }),
    [opener],
  );
}
