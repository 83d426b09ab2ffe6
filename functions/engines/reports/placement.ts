import type { Picture } from '#shared/domain/reports/document/model.ts';

/** The room for an image on an A4 page, in points. It leaves space for a heading and a caption. */
const ROOM = { width: 476, height: 520 };
/** Between a screen's 96 dots to the inch, and the 192 of the screens on which most screenshots are taken. */
const POINTS_PER_PIXEL = 0.6;
/** Shrunk further than this, a screenshot's text can't be read. */
const LEAST_SHRINK = 0.45;
/** A line of text that one part's edge cuts is whole in the next. */
const OVERLAP = 18;

/** An image's size in points. One too tall to shrink onto a page is shown in parts, which start at `tops`. */
export function placement(picture: Pick<Picture, 'width' | 'height'>) {
  const scale = Math.min(POINTS_PER_PIXEL, ROOM.width / picture.width);
  const shrink = Math.min(1, ROOM.height / (picture.height * scale));
  const isWhole = shrink >= LEAST_SHRINK;
  const size = (pixels: number) => pixels * scale * (isWhole ? shrink : 1);
  const [width, height] = [size(picture.width), size(picture.height)];
  if (isWhole) return { width, height, partHeight: height, tops: [0] };

  const parts = Math.ceil((height - OVERLAP) / (ROOM.height - OVERLAP));
  const step = (height - OVERLAP) / parts;
  return {
    width,
    height,
    partHeight: step + OVERLAP,
    tops: Array.from({ length: parts }, (_, part) => part * step),
  };
}
