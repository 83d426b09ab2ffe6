/** In the picture's own pixels. */
export interface Point {
  x: number;
  y: number;
}

export interface Edit {
  tool: 'redact' | 'box' | 'arrow' | 'crop';
  from: Point;
  to: Point;
}

const MARK_COLOR = '#e5252a';

/** Whole pixels, rounded outwards: a fractional edge would be blended with what it hides. */
function rectangleOf({
  from,
  to,
}: Pick<Edit, 'from' | 'to'>): [x: number, y: number, width: number, height: number] {
  const [x, y] = [Math.floor(Math.min(from.x, to.x)), Math.floor(Math.min(from.y, to.y))];
  return [x, y, Math.ceil(Math.max(from.x, to.x)) - x, Math.ceil(Math.max(from.y, to.y)) - y];
}

/** The part of the picture that is kept. */
export const frameOf = (picture: ImageBitmap, edits: readonly Edit[]) =>
  rectangleOf(
    edits.findLast(({ tool }) => tool === 'crop') ?? {
      from: { x: 0, y: 0 },
      to: { x: picture.width, y: picture.height },
    },
  );

function drawArrow(pen: CanvasRenderingContext2D, { from, to }: Edit): void {
  const angle = Math.atan2(to.y - from.y, to.x - from.x);
  pen.beginPath();
  for (const start of [
    from,
    ...[-0.5, 0.5].map((turn) => ({
      x: to.x - 6 * pen.lineWidth * Math.cos(angle + turn),
      y: to.y - 6 * pen.lineWidth * Math.sin(angle + turn),
    })),
  ]) {
    pen.moveTo(start.x, start.y);
    pen.lineTo(to.x, to.y);
  }
  pen.stroke();
}

/** Paints the edited picture. A crop that is still being `drawn` shows as its outline. */
export function paint(
  canvas: HTMLCanvasElement,
  picture: ImageBitmap,
  edits: readonly Edit[],
  drawn?: Edit,
): void {
  const [left, top, width, height] = frameOf(picture, edits);
  Object.assign(canvas, { width, height });
  const pen = canvas.getContext('2d');
  if (!pen) throw new Error("This browser can't draw the picture");
  pen.translate(-left, -top);
  pen.drawImage(picture, 0, 0);
  Object.assign(pen, {
    fillStyle: '#000',
    strokeStyle: MARK_COLOR,
    lineCap: 'round',
    lineWidth: Math.max(2, Math.round(width / 350)),
  });
  for (const edit of drawn ? [...edits, drawn] : edits) {
    // Blurred or pixelated text can be recovered, so a redaction is a flat fill.
    if (edit.tool === 'redact') pen.fillRect(...rectangleOf(edit));
    else if (edit.tool === 'arrow') drawArrow(pen, edit);
    else if (edit.tool === 'box' || edit === drawn) pen.strokeRect(...rectangleOf(edit));
  }
}

/** A new file with nothing but the edited pixels: no layers, no thumbnail and no metadata. */
export async function flattened(picture: ImageBitmap, edits: readonly Edit[], original: File): Promise<File> {
  const canvas = document.createElement('canvas');
  paint(canvas, picture, edits);
  const type = original.type === 'image/jpeg' ? original.type : 'image/png';
  const blob = await new Promise<Blob | null>((resolve) => canvas.toBlob(resolve, type, 0.92));
  if (!blob) throw new Error('The picture is too large for this browser to save');
  return new File([blob], original.name.replace(/\.(gif|webp)$/i, '.png'), { type });
}
