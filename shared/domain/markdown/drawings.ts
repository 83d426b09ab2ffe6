/** A formula or a diagram. Its sizes are in ems of the text around it. */
export interface Drawing {
  svg: string;
  width: number;
  height: number;
  /** How far it reaches below the baseline. */
  depth: number;
}

export type DrawingKind = 'inline-maths' | 'maths' | 'diagram';

const kinds = new Map<string, DrawingKind>([
  ['math', 'maths'],
  ['dot', 'diagram'],
  ['graphviz', 'diagram'],
]);

/** What a block of code in this language is drawn as, if anything. */
export const drawingKindOf = (language: string) => kinds.get(language.toLowerCase());

/** Graphviz sets its labels in 14 points, and they should be a little smaller than the text. */
const POINTS_PER_EM = 15;

async function diagramDrawer() {
  const viz = await (await import('@viz-js/viz')).instance();
  const sans = { fontname: 'Helvetica' };
  return (source: string): Drawing => {
    const written = viz.renderString(source, {
      format: 'svg_inline',
      graphAttributes: sans,
      nodeAttributes: sans,
      edgeAttributes: sans,
    });
    const [, width, height] = /<svg width="([\d.]+)pt" height="([\d.]+)pt"/.exec(written) ?? [];
    if (!width || !height) throw new Error('The graph has no size');
    const svg = written
      .slice(written.indexOf('<svg'))
      .replace('<svg', '<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink"')
      .replace(/font-family="[^"]*"/g, 'font-family="Inter, Arial, sans-serif"');
    return { svg, width: Number(width) / POINTS_PER_EM, height: Number(height) / POINTS_PER_EM, depth: 0 };
  };
}

/** Loads what draws this kind, which is large. The function that it gives throws on a fault in the source. */
export async function drawerOf(kind: DrawingKind): Promise<(source: string) => Drawing> {
  if (kind === 'diagram') return diagramDrawer();
  const { drawTex } = await import('./tex.ts');
  return (source) => drawTex(source, kind === 'maths');
}
