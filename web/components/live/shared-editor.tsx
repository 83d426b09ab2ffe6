import { Box, useFieldContext } from '@chakra-ui/react';
import { insertNewline, standardKeymap } from '@codemirror/commands';
import { Compartment, EditorState, type Transaction } from '@codemirror/state';
import { Decoration, EditorView, keymap, placeholder as showPlaceholder } from '@codemirror/view';
import { type Ref, useEffect, useEffectEvent, useImperativeHandle, useRef, useState } from 'react';
import { yCollab, ySyncAnnotation, yUndoManagerKeymap } from 'y-codemirror.next';
import { findPassage, type Passage, passageAt } from '#shared/domain/comments/passage.ts';
import { text as textSchema } from '#shared/domain/common/fields.ts';
import { formatBytes, limits } from '#shared/domain/common/limits.ts';
import type { SharedDraft } from '#web/api/live/shared-draft.ts';
import { useNameOf } from '#web/api/people.ts';
import type { TextBox } from '#web/components/attachments/attaching.ts';
import { toast } from '#web/ui/toast.tsx';
import { cursors } from './cursors.ts';

const token = (name: string) => `var(--chakra-colors-${name})`;

const theme = EditorView.theme({
  '&': { width: '100%', maxHeight: '60vh' },
  '&.cm-focused': { outline: 'none' },
  '.cm-scroller': { fontFamily: 'inherit', lineHeight: '1.25rem' },
  '.cm-content': { padding: '8px 0', minHeight: 'var(--min-height)', caretColor: token('fg') },
  '.cm-line': { padding: '0 10px' },
  '.cm-placeholder': { color: token('fg-subtle') },
  '.cm-discussed': { background: token('gold-muted') },
  '.cm-colleague-selection': { background: 'var(--faint)' },
  '.cm-colleague': { position: 'relative', margin: '0 -1px', borderLeft: '2px solid var(--strong)' },
  '.cm-colleague::after': {
    content: 'attr(data-name)',
    position: 'absolute',
    left: '-2px',
    top: '-9px',
    padding: '0 3px',
    borderRadius: '3px 3px 3px 0',
    background: 'var(--strong)',
    color: token('bg'),
    fontSize: '9px',
    lineHeight: '11px',
    whiteSpace: 'nowrap',
    pointerEvents: 'none',
    // It covers a part of the line above.
    animation: 'cm-name-fades 0.3s 3s forwards',
  },
  '.cm-line:hover .cm-colleague::after': { animation: 'none' },
  '@keyframes cm-name-fades': { to: { opacity: 0 } },
});

/** A draft past a limit could be neither sent nor saved, so the paste that would take it there is turned down. */
function fits(draft: SharedDraft, field: string, change: Transaction): boolean {
  if (change.annotation(ySyncAnnotation) || change.newDoc.length - change.startState.doc.length < 1000)
    return true;
  const texts = { ...draft.texts.get(), [field]: change.newDoc.toString() };
  const total = new Blob(Object.values(texts)).size;
  const limit = textSchema.safeParse(texts[field]).success ? limits.draftBytes : limits.textBytes;
  if (limit === limits.draftBytes && total <= limit) return true;
  toast.warning(`That was not pasted. It would pass the limit of ${formatBytes(limit)}`);
  return false;
}

const marking = (passages: readonly Passage[]) =>
  EditorView.decorations.compute(['doc'], ({ doc }) => {
    const places = passages.flatMap((passage) => findPassage(doc.toString(), passage) ?? []);
    return Decoration.set(
      places.map(({ from, to }) => Decoration.mark({ class: 'cm-discussed' }).range(from, to)),
      true,
    );
  });

interface SharedEditorProps {
  ref: Ref<TextBox & { focus(): void }>;
  draft: SharedDraft;
  field: string;
  placeholder?: string;
  readOnly: boolean;
  /** The passages that open threads are about. */
  discussed: readonly Passage[];
  onSelect: (passage: Passage | undefined) => void;
}

/** One text of a shared draft in CodeMirror. Undo takes back only this user's own edits. */
export default function SharedEditor({
  ref,
  draft,
  field,
  placeholder = '',
  readOnly,
  discussed,
  onSelect,
}: SharedEditorProps) {
  const parent = useRef<HTMLDivElement>(null);
  const view = useRef<EditorView>(undefined);
  const [settings] = useState(() => new Compartment());
  const { ids, ariaDescribedby } = useFieldContext();
  const nameOf = useEffectEvent(useNameOf());
  const select = useEffectEvent(({ doc, selection: { main } }: EditorState) =>
    onSelect(main.empty ? undefined : passageAt(field, doc.toString(), main.from, main.to)),
  );

  useEffect(() => {
    const text = draft.doc.getText(field);
    const extensions = [
      // Otherwise CodeMirror counts a stored "\r\n" as one character, where Yjs counts two.
      EditorState.lineSeparator.of('\n'),
      EditorView.clipboardInputFilter.of((pasted) => pasted.replace(/\r\n?/g, '\n')),
      EditorState.changeFilter.of((change) => fits(draft, field, change)),
      yCollab(text, null),
      cursors(draft, field, nameOf),
      // The standard Enter would trim the line that it leaves, and two spaces there are a line break in Markdown.
      keymap.of([
        ...yUndoManagerKeymap,
        { key: 'Enter', run: insertNewline, shift: insertNewline },
        ...standardKeymap,
      ]),
      // Files are for the field around it. CodeMirror would insert their bytes as text.
      EditorView.domEventHandlers({ drop: ({ dataTransfer }) => Boolean(dataTransfer?.files.length) }),
      EditorView.updateListener.of(
        ({ selectionSet, docChanged, state }) => (selectionSet || docChanged) && select(state),
      ),
      EditorView.lineWrapping,
      showPlaceholder(placeholder),
      settings.of([]),
      theme,
    ];
    const made = new EditorView({ parent: parent.current ?? undefined, doc: text.toString(), extensions });
    view.current = made;
    return () => made.destroy();
  }, [draft, field, placeholder, settings]);

  useEffect(() => {
    const attributes = {
      'aria-labelledby': ids.label,
      ...(ariaDescribedby && { 'aria-describedby': ariaDescribedby }),
      'data-text': field,
      spellcheck: 'true',
      tabindex: '0',
    };
    const extensions = [
      EditorView.contentAttributes.of(attributes),
      EditorState.readOnly.of(readOnly),
      marking(discussed),
    ];
    view.current?.dispatch({ effects: settings.reconfigure(extensions) });
  }, [draft, field, placeholder, settings, ids.label, ariaDescribedby, readOnly, discussed]);

  useImperativeHandle(ref, () => ({
    before: () => view.current?.state.sliceDoc(0, view.current.state.selection.main.from) ?? '',
    focus: () => view.current?.focus(),
    type(text) {
      view.current?.focus();
      view.current?.dispatch(view.current.state.replaceSelection(text));
    },
    remove(text) {
      const shared = draft.doc.getText(field);
      const at = shared.toString().indexOf(text);
      if (at >= 0) shared.delete(at, text.length);
    },
  }));

  return <Box ref={parent} w="full" />;
}
