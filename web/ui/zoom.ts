import { type PointerEvent, useEffect, useEffectEvent, useRef, useState } from 'react';
import { flushSync } from 'react-dom';

export const ZOOM_STEP = 1.25;
const [MIN_SCALE, MAX_SCALE] = [0.02, 8];
/** The room around a fitted image, which its frame's padding and tools take. */
const MARGIN = { x: 36, y: 68 };

interface Size {
  width: number;
  height: number;
}

/** Zoom and pan for an image in a scrolling `frame`. Until the user zooms, the image fits the frame. */
export function useZoom() {
  const frame = useRef<HTMLDivElement>(null);
  const [image, setImage] = useState<Size>();
  const [room, setRoom] = useState<Size>();
  const [chosen, setChosen] = useState<number>();
  const fitted =
    image && room
      ? Math.min(1, (room.width - MARGIN.x) / image.width, (room.height - MARGIN.y) / image.height)
      : 1;
  const scale = chosen ?? Math.max(fitted, MIN_SCALE);

  /** The point of the image under `pointer`, or else in the middle, stays where it is. */
  function zoomBy(factor: number, pointer?: { clientX: number; clientY: number }) {
    const [box, picture] = [frame.current, frame.current?.querySelector('img')];
    if (!box || !picture) return;
    const { left, top, width, height } = box.getBoundingClientRect();
    const { clientX = left + width / 2, clientY = top + height / 2 } = pointer ?? {};
    const before = picture.getBoundingClientRect();
    flushSync(() => setChosen(Math.min(Math.max(scale * factor, MIN_SCALE), MAX_SCALE)));
    const after = picture.getBoundingClientRect();
    const grown = after.width / before.width;
    box.scrollBy(
      after.left + (clientX - before.left) * grown - clientX,
      after.top + (clientY - before.top) * grown - clientY,
    );
  }

  // A trackpad's pinch arrives as a wheel with Ctrl. A plain wheel scrolls, so that no page gets stuck here.
  const onWheel = useEffectEvent((event: WheelEvent) => {
    if (!event.ctrlKey && !event.metaKey) return;
    event.preventDefault();
    zoomBy(ZOOM_STEP ** Math.max(-1, Math.min(1, -event.deltaY / 40)), event);
  });

  useEffect(() => {
    const box = frame.current;
    if (!box) return;
    const observer = new ResizeObserver(() => setRoom({ width: box.offsetWidth, height: box.offsetHeight }));
    observer.observe(box);
    // React's own wheel listener is passive, and could not keep the browser from zooming the page.
    box.addEventListener('wheel', onWheel, { passive: false });
    return () => {
      observer.disconnect();
      box.removeEventListener('wheel', onWheel);
    };
  }, []);

  return {
    frame,
    scale,
    width: image && image.width * scale,
    zoomBy,
    fit: () => setChosen(undefined),
    measure: ({ naturalWidth, naturalHeight }: HTMLImageElement) =>
      setImage({ width: naturalWidth || 300, height: naturalHeight || 150 }),
    dragging: {
      onPointerDown({ currentTarget, pointerId, pointerType }: PointerEvent) {
        if (pointerType === 'mouse') currentTarget.setPointerCapture(pointerId);
      },
      onPointerMove({ currentTarget, pointerId, pointerType, movementX, movementY }: PointerEvent) {
        if (pointerType === 'mouse' && currentTarget.hasPointerCapture(pointerId))
          currentTarget.scrollBy(-movementX, -movementY);
      },
    },
  };
}
