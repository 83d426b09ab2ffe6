import { Box } from '@chakra-ui/react';
import { standardKeymap } from '@codemirror/commands';
import { highlightSelectionMatches, openSearchPanel, search, searchKeymap } from '@codemirror/search';
import { Compartment, EditorState, type Extension, type Text } from '@codemirror/state';
import { drawSelection, EditorView, highlightSpecialChars, keymap, lineNumbers } from '@codemirror/view';
import {
  type ReactNode,
  type Ref,
  useEffect,
  useEffectEvent,
  useImperativeHandle,
  useLayoutEffect,
  useRef,
  useState,
} from 'react';
import { createPortal } from 'react-dom';
import { appearance } from './appearance.ts';
import { loadGrammar } from './languages.ts';
import { highlightLines, type Lines, lineAt, selectableLines } from './lines.ts';
import { type Mark, markGutter, noteUnder } from './marks.ts';

export interface CodeViewProps {
  path: string;
  content: string;
  /** Highlighted, and scrolled to. */
  lines?: Lines;
  marks: readonly Mark[];
  /** Lets the user pick lines. */
  onSelect?: (lines: Lines) => void;
  /** What a click on the badge of a line's marks opens under that line. */
  noteFor?: (line: number) => ReactNode;
  ref?: Ref<{ find: () => void }>;
}

const slots = {
  grammar: new Compartment(),
  lines: new Compartment(),
  marks: new Compartment(),
  note: new Compartment(),
};

const reading = [
  EditorState.readOnly.of(true),
  EditorView.editable.of(false),
  // Reveals the invisible and direction-changing characters that can make code read as it doesn't run.
  highlightSpecialChars({ addSpecialChars: /[\u202a-\u202c\u2060\u2068]|\u200c|\u200d/ }),
  drawSelection(),
  highlightSelectionMatches(),
  search({ top: true }),
  keymap.of([...searchKeymap, ...standardKeymap]),
  EditorState.phrases.of({
    next: 'Next',
    previous: 'Previous',
    'match case': 'Match case',
    regexp: 'Regex',
    'by word': 'Whole word',
  }),
  appearance,
];

function fill(view: EditorView | undefined, slot: Compartment, extension: (doc: Text) => Extension) {
  view?.dispatch({ effects: slot.reconfigure(extension(view.state.doc)) });
}

/** A read-only, highlighted file. It fills its flex parent, and renders only the lines in view. */
export function CodeView({ path, content, lines, marks, onSelect, noteFor, ref }: CodeViewProps) {
  const parent = useRef<HTMLDivElement>(null);
  const [view, setView] = useState<EditorView>();
  const [noteHost] = useState(() => Object.assign(document.createElement('div'), { className: 'cm-note' }));
  const [noteLine, setNoteLine] = useState<number>();
  /** The user can see what they have just picked, so that must not scroll. */
  const picked = useRef<Lines>(undefined);

  const selectable = Boolean(onSelect);
  const select = useEffectEvent((next: Lines) => {
    picked.current = next;
    if (next.start !== lines?.start || next.end !== lines.end) onSelect?.(next);
  });

  useLayoutEffect(() => {
    const created = new EditorView({
      parent: parent.current ?? undefined,
      doc: content,
      extensions: [
        selectable ? selectableLines((next) => select(next)) : lineNumbers(),
        EditorView.contentAttributes.of({ tabindex: '0', 'aria-label': path }),
        reading,
        Object.values(slots).map((slot) => slot.of([])),
      ],
    });
    void loadGrammar(path).then((grammar) => fill(created, slots.grammar, () => grammar));
    setView(created);
    setNoteLine(undefined);
    picked.current = undefined;
    return () => created.destroy();
  }, [path, content, selectable]);

  useLayoutEffect(() => {
    const toggle = (line: number) => setNoteLine((open) => (open === line ? undefined : line));
    fill(view, slots.marks, (doc) => markGutter(doc, marks, toggle));
  }, [view, marks]);

  const { start, end } = lines ?? {};
  useLayoutEffect(() => {
    const range = start === undefined || end === undefined ? undefined : { start, end };
    fill(view, slots.lines, (doc) => (range ? highlightLines(doc, range) : []));
    if (!view || !range || (picked.current?.start === start && picked.current?.end === end)) return;
    const anchor = lineAt(view.state.doc, range.start).from;
    const yMargin = view.dom.clientHeight / 4;
    view.dispatch({
      selection: { anchor },
      effects: EditorView.scrollIntoView(anchor, { y: 'start', yMargin }),
    });
  }, [view, start, end]);

  useEffect(() => {
    fill(view, slots.note, (doc) => (noteLine ? noteUnder(doc, noteLine, noteHost) : []));
  }, [view, noteLine, noteHost]);

  useImperativeHandle(ref, () => ({ find: () => view && openSearchPanel(view) }), [view]);

  return (
    <>
      <Box ref={parent} flex="1" minH="0" minW="0" isolation="isolate" containerType="inline-size" />
      {noteLine && createPortal(noteFor?.(noteLine), noteHost)}
    </>
  );
}
