import sharp from 'sharp';

/** A plain image, to be finished with a format: `swatch().png().toBuffer()`. */
export const swatch = (width = 40, height = 30, background = 'red') =>
  sharp({ create: { width, height, channels: 4, background } });

export const dataUrlOf = (bytes, type = 'image/png') => `data:${type};base64,${bytes.toString('base64')}`;

/** How many distinct images a PDF holds. */
export const imagesIn = (pdf) =>
  Buffer.from(pdf)
    .toString('latin1')
    .match(/\/Subtype\s*\/Image/g)?.length ?? 0;
