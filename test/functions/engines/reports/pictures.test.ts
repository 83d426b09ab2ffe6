import sharp from 'sharp';
import { expect, test } from 'vitest';
import { pictureOf } from '#functions/engines/reports/pictures.ts';
import { swatch } from '#test/support/images.ts';

const firstPixel = async ({ data }) => [...(await sharp(data).raw().toBuffer()).subarray(0, 3)];

test.each(['gif', 'webp'])('an animated %s gives its first frame', async (format) => {
  const frames = await Promise.all(['red', 'blue'].map((color) => swatch(40, 30, color).png().toBuffer()));
  const picture = await pictureOf(
    await sharp(frames, { join: { animated: true } })
      .toFormat(format, { lossless: true })
      .toBuffer(),
  );
  expect(picture).toMatchObject({ type: 'png', width: 40, height: 30 });
  expect(await firstPixel(picture)).toEqual([255, 0, 0]);
});

test('a large photograph is turned upright, scaled down and stripped of its metadata', async () => {
  const picture = await pictureOf(
    await swatch(6000, 4000).withMetadata({ orientation: 6 }).jpeg().toBuffer(),
  );
  expect(picture).toMatchObject({ type: 'jpg', width: 2000, height: 3000 });
  expect((await sharp(picture.data).metadata()).exif).toBeUndefined();
});

test('what is transparent becomes white', async () => {
  expect(await firstPixel(await pictureOf(await swatch(4, 4, '#0000').png().toBuffer()))).toEqual([
    255, 255, 255,
  ]);
});

test.each(['png', 'jpeg', 'webp'])('a %s that is cut short is unreadable', async (format) => {
  const noise = { type: 'gaussian', mean: 128, sigma: 40 };
  const bytes = await sharp({ create: { width: 300, height: 300, channels: 3, noise } })
    .toFormat(format)
    .toBuffer();
  expect(await pictureOf(bytes.subarray(0, bytes.length / 2))).toBeUndefined();
});
