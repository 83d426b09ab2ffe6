import type { Picture } from './document.ts';

/** The room for an image on an A4 page, in points. It leaves space for a heading and a caption. */
const ROOM = { width: 476, height: 520 };
/** Between a screen's 96 dots to the inch, and the 192 of the screens on which most screenshots are taken. */
const POINTS_PER_PIXEL = 0.6;
/** Shrunk further than this, a screenshot's text can't be read. */
const LEAST_SHRINK = 0.45;

/** An image's size in points. One too tall to shrink onto a page is shown in equal `parts`. */
export function placement(picture: Pick<Picture, 'width' | 'height'>) {
  const scale = Math.min(POINTS_PER_PIXEL, ROOM.width / picture.width);
  const [width, height] = [picture.width * scale, picture.height * scale];
  const shrink = Math.min(1, ROOM.height / height);
  return shrink >= LEAST_SHRINK
    ? { width: width * shrink, height: height * shrink, parts: 1 }
    : { width, height, parts: Math.ceil(height / ROOM.height) };
}
