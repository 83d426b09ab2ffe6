import { Box } from '@chakra-ui/react';
import { defaultKeymap, history, historyKeymap } from '@codemirror/commands';
import { bracketMatching, indentOnInput, indentUnit } from '@codemirror/language';
import { highlightSelectionMatches, search, searchKeymap } from '@codemirror/search';
import { StateEffect } from '@codemirror/state';
import { drawSelection, EditorView, highlightSpecialChars, keymap, lineNumbers } from '@codemirror/view';
import { useEffect, useEffectEvent, useLayoutEffect, useRef } from 'react';
import { appearance } from './appearance.ts';
import { loadGrammar } from './languages.ts';

interface CodeEditorProps {
  label: string;
  /** Chooses the grammar. */
  path: string;
  value: string;
  onChange: (value: string) => void;
}

/** Tab still leaves the editor, and Mod-Enter is left to the form around it. Mod-] and Mod-[ indent. */
const editing = [
  lineNumbers(),
  history(),
  drawSelection(),
  highlightSpecialChars(),
  highlightSelectionMatches(),
  bracketMatching(),
  indentOnInput(),
  indentUnit.of('    '),
  search({ top: true }),
  keymap.of([...searchKeymap, ...historyKeymap, ...defaultKeymap.filter(({ key }) => key !== 'Mod-Enter')]),
  appearance,
];

/** An editor for one file. It fills its flex parent. A new `value` from outside is one more edit, which can be undone. */
export function CodeEditor({ label, path, value, onChange }: CodeEditorProps) {
  const parent = useRef<HTMLDivElement>(null);
  const view = useRef<EditorView>(undefined);
  const changed = useEffectEvent(onChange);

  useLayoutEffect(() => {
    const created = new EditorView({
      parent: parent.current ?? undefined,
      doc: value,
      extensions: [
        editing,
        EditorView.contentAttributes.of({ 'aria-label': label, 'data-autofocus': '', tabindex: '0' }),
        EditorView.updateListener.of(({ docChanged, state }) => docChanged && changed(state.doc.toString())),
      ],
    });
    void loadGrammar(path).then((grammar) =>
      created.dispatch({ effects: StateEffect.appendConfig.of(grammar) }),
    );
    view.current = created;
    return () => created.destroy();
  }, [label, path]);

  useEffect(() => {
    const state = view.current?.state;
    if (state && !state.doc.eq(state.toText(value)))
      view.current?.dispatch({ changes: { from: 0, to: state.doc.length, insert: value } });
  }, [value]);

  return <Box ref={parent} flex="1" minH="0" minW="0" isolation="isolate" />;
}
