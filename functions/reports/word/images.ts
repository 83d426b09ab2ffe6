import { ImageRun } from 'docx';
import sharp from 'sharp';
import type { Picture } from '#functions/reports/document.ts';
import { placement } from '#functions/reports/placement.ts';
import { visible } from '#functions/reports/visible.ts';

/** The library takes sizes in CSS pixels. */
const POINTS_PER_PIXEL = 0.75;

/** Shows a picture at `scale` points for each unit of its size. */
export const imageRun = (
  id: number,
  { data, type, width, height }: Picture,
  description: string,
  scale: number,
) =>
  new ImageRun({
    data,
    type,
    transformation: {
      width: (width * scale) / POINTS_PER_PIXEL,
      height: (height * scale) / POINTS_PER_PIXEL,
    },
    altText: { id: `${id}`, name: `Image ${id}`, description: visible(description) },
  });

/** A picture at its size on the page. Word can't continue one on the next page, so a tall one is cut up. */
export async function partsOf(picture: Picture): Promise<Picture[]> {
  const { width, height, parts } = placement(picture);
  if (parts === 1) return [{ ...picture, width, height }];
  const edge = (part: number) => Math.round((picture.height * part) / parts);
  const cuts = Array.from({ length: parts }, (_, part) =>
    sharp(picture.data)
      .extract({ left: 0, width: picture.width, top: edge(part), height: edge(part + 1) - edge(part) })
      .toBuffer(),
  );
  return (await Promise.all(cuts)).map((data) => ({ ...picture, data, width, height: height / parts }));
}
