import type { Extension, Text } from '@codemirror/state';
import { Decoration, EditorView, lineNumbers } from '@codemirror/view';

/** A range of lines, counted from 1, both ends included. */
export interface Lines {
  start: number;
  end: number;
}

/** The nearest line that exists: a link or a finding may name one past the end. */
export const lineAt = (doc: Text, line: number) => doc.line(Math.min(Math.max(line, 1), doc.lines));

/** The numbers of those lines of a range that exist. */
export function numbersIn(doc: Text, { start, end }: Lines): number[] {
  const first = Math.max(start, 1);
  return Array.from(
    { length: Math.max(Math.min(end, doc.lines) - first + 1, 0) },
    (_, index) => first + index,
  );
}

const chosen = Decoration.line({ class: 'cm-chosen' });

export const highlightLines = (doc: Text, lines: Lines): Extension =>
  EditorView.decorations.of(
    Decoration.set(numbersIn(doc, lines).map((line) => chosen.range(doc.line(line).from))),
  );

/** Reports the lines picked by a click or shift-click on their numbers, or by selecting text. */
export function selectableLines(onSelect: (lines: Lines) => void): Extension {
  const numbers = lineNumbers({
    domEventHandlers: {
      mousedown(view, block, event) {
        const { doc, selection } = view.state;
        const clicked = doc.lineAt(block.from);
        const extend = event instanceof MouseEvent && event.shiftKey;
        const anchor = extend ? doc.lineAt(selection.main.anchor) : clicked;
        view.dispatch({ selection: { anchor: anchor.from } });
        view.focus();
        onSelect({
          start: Math.min(anchor.number, clicked.number),
          end: Math.max(anchor.number, clicked.number),
        });
        return true;
      },
    },
  });
  const text = EditorView.updateListener.of(({ state, transactions }) => {
    if (!transactions.some((change) => change.isUserEvent('select') && !change.isUserEvent('select.search')))
      return;
    const { from, to, empty } = state.selection.main;
    // A selection that ends at the start of a line takes nothing of that line.
    if (!empty) onSelect({ start: state.doc.lineAt(from).number, end: state.doc.lineAt(to - 1).number });
  });
  return [numbers, text, EditorView.editorAttributes.of({ class: 'cm-selectable' })];
}
