import { type Extension, Prec, RangeSet, type Text } from '@codemirror/state';
import { Decoration, EditorView, GutterMarker, gutter, WidgetType } from '@codemirror/view';
import { color } from './appearance.ts';
import { type Lines, lineAt, numbersIn } from './lines.ts';

/** A bar in the gutter beside some lines. With a title, it also has a badge on the first of them. */
export interface Mark extends Lines {
  /** A colour palette of the theme, such as a severity. */
  palette: string;
  title?: string;
}

class Marker extends GutterMarker {
  readonly titles: string[] = [];

  constructor(readonly palette: string) {
    super();
  }

  override toDOM() {
    const bar = document.createElement('div');
    bar.className = 'cm-mark';
    bar.style.setProperty('--mark', color(`${this.palette}-solid`));
    bar.style.setProperty('--mark-text', color(`${this.palette}-fg`));
    if (this.titles.length > 0) {
      const badge = bar.appendChild(document.createElement('span'));
      badge.textContent = String(this.titles.length);
      badge.title = this.titles.join('\n');
    }
    return bar;
  }
}

/** Where marks overlap, the earlier one gives the colour. `onClick` gets the line of a clicked badge. */
export function markGutter(doc: Text, marks: readonly Mark[], onClick: (line: number) => void): Extension {
  const markers = new Map<number, Marker>();
  // Badges first, so that each has the colour of a mark that starts on its line.
  for (const { start, palette, title } of marks) {
    if (!title) continue;
    const marker = markers.get(start) ?? new Marker(palette);
    marker.titles.push(title);
    markers.set(start, marker);
  }
  for (const mark of marks) {
    for (const line of numbersIn(doc, mark))
      if (!markers.has(line)) markers.set(line, new Marker(mark.palette));
  }
  const ranges = RangeSet.of(
    [...markers].map(([line, marker]) => marker.range(lineAt(doc, line).from)),
    true,
  );
  return gutter({
    class: 'cm-marks',
    markers: () => ranges,
    domEventHandlers: {
      click(_view, block) {
        const line = doc.lineAt(block.from).number;
        if (markers.get(line)?.titles.length) onClick(line);
        return true;
      },
    },
  });
}

class Note extends WidgetType {
  constructor(readonly element: HTMLElement) {
    super();
  }

  override toDOM() {
    return this.element;
  }
}

/** The room that the bar of a selection takes at the foot of the view. */
const FOOT = 72;

/** Makes room for `element` under a line, which comes into view whenever the line is scrolled to. */
export const noteUnder = (doc: Text, line: number, element: HTMLElement): Extension => [
  EditorView.decorations.of(
    Decoration.set(
      Decoration.widget({ widget: new Note(element), block: true, side: 1 }).range(lineAt(doc, line).to),
    ),
  ),
  EditorView.scrollMargins.of(({ dom }) => ({
    bottom: Math.min(element.offsetHeight + FOOT, dom.clientHeight / 2),
  })),
];

class ReadMarker extends GutterMarker {
  override elementClass = 'cm-read';
}

const readMarker = new ReadMarker();

/** A thin bar, outside the line numbers, beside what has been read. */
export const readGutter = (doc: Text, read: readonly Lines[]): Extension =>
  Prec.high(
    gutter({
      class: 'cm-reading',
      lineMarker(_view, block) {
        const line = doc.lineAt(block.from).number;
        return read.some(({ start, end }) => start <= line && line <= end) ? readMarker : null;
      },
    }),
  );

/** The lines that no test runs, and those with a branch that none takes. */
export interface Untested {
  missed: readonly number[];
  partial: readonly number[];
}

export function tintUntested(doc: Text, { missed, partial }: Untested): Extension {
  const tinted = (lines: readonly number[], name: string, title: string) =>
    lines.map((line) =>
      Decoration.line({ class: name, attributes: { title } }).range(lineAt(doc, line).from),
    );
  const ranges = [
    ...tinted(missed, 'cm-untested', 'No test runs this line'),
    ...tinted(partial, 'cm-half-tested', 'No test takes one of its branches'),
  ];
  return EditorView.decorations.of(Decoration.set(ranges, true));
}
