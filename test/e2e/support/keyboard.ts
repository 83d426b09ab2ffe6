import type { Page } from '@playwright/test';

const MOST_STOPS = 200;

/** Marks the page's end. Leaves two of each kind of control in a list, so that a walk needn't visit every row. */
function prepare() {
  // A headless browser has no toolbar for the focus to leave by.
  document.body.append(
    Object.assign(document.createElement('button'), { id: 'end-of-page', textContent: 'End' }),
  );
  const seen = new Map<string, number>();
  for (const control of document.querySelectorAll<HTMLElement>(':is(li, td) :is(a, button, input)')) {
    const kind = `${control.tagName} ${control.className}`;
    seen.set(kind, (seen.get(kind) ?? 0) + 1);
    if ((seen.get(kind) ?? 0) > 2) control.tabIndex = -1;
  }
}

/** The focused element, and why it can't be seen. Nothing, at the page's end. */
function focusedStop() {
  const element = document.activeElement ?? document.body;
  if (element.id === 'end-of-page') return undefined;
  for (const animation of document.getAnimations())
    if (animation instanceof CSSTransition) animation.finish();
  const hasRing = (part: Element) =>
    [null, '::after'].some((pseudo) => {
      const { outlineStyle, outlineWidth, outlineColor } = getComputedStyle(part, pseudo);
      return outlineStyle !== 'none' && outlineWidth !== '0px' && outlineColor !== 'rgba(0, 0, 0, 0)';
    });
  // A hidden input has its ring on the label's drawing of it, and a composite control on its frame.
  const parts = [element, ...(element.closest('label')?.querySelectorAll('*') ?? [])];
  const active = document.getElementById(element.getAttribute('aria-activedescendant') ?? '');
  if (active) parts.push(active);
  for (let part = element.parentElement; part; part = part.parentElement) parts.push(part);
  // These show a caret, or a ring that the browser draws inside them.
  const marksItself = element.matches(':read-write, iframe');
  const marked = parts.find(hasRing) ?? (marksItself ? element : undefined);
  const { top, bottom, left, right } = (marked ?? element).getBoundingClientRect();
  const isInView = bottom > 0 && right > 0 && top < innerHeight && left < innerWidth;
  const isSeen = isInView && marked?.checkVisibility({ opacityProperty: true });
  // A date field has a stop for each of its parts, and a frame one for each of its links.
  const isRepeat = 'tabbed' in element && !element.matches('[type^=date], [type=time], iframe');
  Object.assign(element, { tabbed: true });
  return { html: element.outerHTML.slice(0, 160), isSeen, isRepeat };
}

/** Tabs from the focused element to the end of the page, and names each stop that hides the focus or keeps it. */
export async function tabFaults(page: Page) {
  await page.evaluate(prepare);
  const faults = [];
  for (let stops = 0; stops < MOST_STOPS; stops++) {
    await page.keyboard.press('Tab');
    const stop = await page.evaluate(focusedStop);
    if (!stop) return faults;
    if (stop.isRepeat) return [...faults, `Tab is trapped at ${stop.html}`];
    if (!stop.isSeen) faults.push(`The focus can't be seen on ${stop.html}`);
  }
  return [...faults, `Tab doesn't reach the page's end in ${MOST_STOPS} stops`];
}
