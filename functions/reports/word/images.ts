import { ImageRun } from 'docx';
import sharp from 'sharp';
import type { Picture } from '#functions/reports/document.ts';
import { placement } from '#functions/reports/placement.ts';
import { visible } from '#functions/reports/visible.ts';

/** A picture with the size, in points, at which it is shown. */
export const imageRun = ({ data, type, width, height }: Picture, description: string) =>
  new ImageRun({
    data,
    type,
    transformation: { width: width / 0.75, height: height / 0.75 },
    altText: { name: 'Image', description: visible(description) },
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
