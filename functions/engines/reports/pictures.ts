import sharp from 'sharp';
import type { Picture } from '#shared/domain/reports/document/model.ts';

/** 300 dots to the inch across a page's text, and about eight pages of a tall screenshot. */
const LARGEST = { width: 2000, height: 16_000 };
/** A PNG that stays this large is a photograph, for which JPEG is far smaller. */
const MAX_PNG_BYTES = 1.5 * 1024 * 1024;

// libvips would otherwise keep clients' images in memory.
sharp.cache(false);

/**
 * An image as every writer can show it: its first frame, upright, on white, no larger than print needs,
 * and without its metadata. Nothing if it can't be decoded whole.
 */
export async function pictureOf(bytes: Uint8Array): Promise<Picture | undefined> {
  try {
    const image = sharp(bytes, { autoOrient: true, failOn: 'error' })
      .resize({ ...LARGEST, fit: 'inside', withoutEnlargement: true })
      .flatten({ background: 'white' });
    const isPhoto = (await image.metadata()).format === 'jpeg';
    const png = isPhoto ? undefined : await image.png().toBuffer({ resolveWithObject: true });
    const { data, info } =
      png && png.data.length <= MAX_PNG_BYTES
        ? png
        : await image.jpeg({ quality: 88, chromaSubsampling: '4:4:4' }).toBuffer({ resolveWithObject: true });
    return { data, type: info.format === 'png' ? 'png' : 'jpg', width: info.width, height: info.height };
  } catch {
    return undefined;
  }
}

export const logoOf = async (dataUrl: string) =>
  dataUrl ? pictureOf(Buffer.from(dataUrl.slice(dataUrl.indexOf(',') + 1), 'base64')) : undefined;
