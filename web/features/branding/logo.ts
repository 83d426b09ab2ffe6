/** Sharp at the size that a cover prints it, and well within the limit for a logo. */
const BOX = { width: 900, height: 240 };

/** Any picture that the browser can read, SVG included, as a PNG data URL of a logo's size. */
export async function logoFrom(file: File): Promise<string> {
  const image = new Image();
  image.src = URL.createObjectURL(file);
  try {
    await image.decode();
  } catch {
    throw new Error(`${file.name} can't be read as a picture. Use a PNG, JPEG, WebP or SVG file.`);
  } finally {
    URL.revokeObjectURL(image.src);
  }
  const fit = Math.min(BOX.width / image.width, BOX.height / image.height);
  const scale = file.type === 'image/svg+xml' ? fit : Math.min(fit, 1);
  const [width, height] = [Math.ceil(image.width * scale), Math.ceil(image.height * scale)];
  const canvas = Object.assign(document.createElement('canvas'), { width, height });
  canvas.getContext('2d')?.drawImage(image, 0, 0, width, height);
  return canvas.toDataURL('image/png');
}
