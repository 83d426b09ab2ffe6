import { ImageRun } from 'docx';
import sharp from 'sharp';
import { placement } from '#functions/engines/reports/placement.ts';
import { visible } from '#functions/engines/reports/visible.ts';
import type { Picture } from '#shared/domain/reports/document/model.ts';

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
  const { width, height, partHeight, tops } = placement(picture);
  if (tops.length === 1) return [{ ...picture, width, height }];
  const pixels = (points: number) => Math.floor((points * picture.height) / height);
  const cuts = tops.map((top) =>
    sharp(picture.data)
      .extract({ left: 0, top: pixels(top), width: picture.width, height: pixels(partHeight) })
      .toBuffer(),
  );
  return (await Promise.all(cuts)).map((data) => ({ ...picture, data, width, height: partHeight }));
}
