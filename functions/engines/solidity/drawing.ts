import { instance } from '@viz-js/viz';
import { closure } from './trace/value.ts';

const tones = {
  blue: { fillcolor: '#dbeafe', color: '#2563eb' },
  green: { fillcolor: '#dcfce7', color: '#16a34a' },
  amber: { fillcolor: '#fef3c7', color: '#d97706' },
  red: { fillcolor: '#fee2e2', color: '#dc2626' },
  white: { fillcolor: '#ffffff', color: '#71717a' },
  grey: { fillcolor: '#f4f4f5', color: '#d4d4d8' },
};
export type Tone = keyof typeof tones;

export interface Box {
  label: string;
  /** Small print under the label. */
  notes?: string[];
  tone: Tone;
  /** The ids of the boxes that it points to. */
  arrows: Set<string>;
}

/** Boxes by id. An arrow to a box that is not there is left out. */
export type Graph = Map<string, Box>;

interface Options {
  /** What each colour means. Only those in use are listed. */
  legend?: Partial<Record<Tone, string>>;
}

const escaped = (text: string) => text.replace(/[&<>"\\]/g, (character) => `&#${character.charCodeAt(0)};`);

function labelOf({ label, notes = [] }: Box) {
  const small = notes.map(
    (note) => `<tr><td><font point-size="9" color="#52525b">${escaped(note)}</font></td></tr>`,
  );
  return `<table border="0" cellspacing="0" cellpadding="1"><tr><td>${escaped(label)}</td></tr>${small.join('')}</table>`;
}

function legendOf(graph: Graph, legend: Options['legend'] = {}) {
  const used = new Set<string>([...graph.values()].map(({ tone }) => tone));
  const cells = Object.entries(tones).flatMap(([tone, { fillcolor, color }]) => {
    const meaning = used.has(tone) && legend[tone as Tone];
    return meaning ? `<td border="1" bgcolor="${fillcolor}" color="${color}">${escaped(meaning)}</td>` : [];
  });
  const row = `<table border="0" cellspacing="8" cellpadding="4"><tr>${cells.join('')}</tr></table>`;
  return cells.length > 0 ? { html: row } : '';
}

/** Loads Graphviz, and gives a function that lays a graph out as SVG. */
export async function painter() {
  const viz = await instance();
  return (graph: Graph, { legend }: Options = {}): string => {
    const numbers = new Map([...graph.keys()].map((id, index) => [id, `n${index}`]));
    // Graphviz has this font's widths built in, and takes any list of fonts for Times.
    const fontname = 'Helvetica';
    const svg = viz.renderString(
      {
        graphAttributes: {
          rankdir: 'LR',
          nodesep: 0.14,
          ranksep: 0.7,
          pad: 0.2,
          fontname,
          fontsize: 9,
          label: legendOf(graph, legend),
        },
        nodeAttributes: {
          shape: 'box',
          style: 'rounded,filled',
          fontname,
          fontsize: 11,
          height: 0.3,
          margin: '0.12,0.03',
        },
        edgeAttributes: { color: '#71717a', arrowsize: 0.6, penwidth: 0.8 },
        nodes: [...graph].map(([id, box]) => ({
          name: numbers.get(id) ?? id,
          attributes: { label: { html: labelOf(box) }, ...tones[box.tone] },
        })),
        edges: [...graph].flatMap(([id, { arrows }]) =>
          [...arrows].flatMap((to) => {
            const [tail, head] = [numbers.get(id), numbers.get(to)];
            return tail && head ? { tail, head } : [];
          }),
        ),
      },
      { format: 'svg_inline' },
    );
    // Titles would show the boxes' numbers as tooltips.
    return svg.replace(/<!--.*?-->|<title>.*?<\/title>|\n(?=<)/gs, '');
  };
}

/** Splits a graph into pages of about `size` boxes. Each root is on one page, with all that it leads to. */
export function pagesOf(graph: Graph, roots: string[], size: number): Graph[] {
  const pages: Set<string>[] = [];
  const reaches = roots.map((root) =>
    closure([root], (id) => [...(graph.get(id)?.arrows ?? [])].filter((to) => graph.has(to))),
  );
  for (const reach of reaches.sort((a, b) => b.length - a.length)) {
    const added = (page: Set<string>) => reach.filter((id) => !page.has(id)).length;
    const [best] = pages
      .filter((page) => added(page) <= Math.max(size - page.size, 0))
      .sort((a, b) => added(a) - added(b));
    if (best) for (const id of reach) best.add(id);
    else pages.push(new Set(reach));
  }
  return pages.map((page) => new Map([...graph].filter(([id]) => page.has(id))));
}
