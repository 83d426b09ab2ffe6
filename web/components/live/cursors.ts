import { type Extension, type Range, StateEffect } from '@codemirror/state';
import { Decoration, type DecorationSet, type EditorView, ViewPlugin, WidgetType } from '@codemirror/view';
import * as Y from 'yjs';
import { isSame } from '#shared/domain/common/merge.ts';
import { fromBase64, toBase64 } from '#shared/domain/live/shared-text.ts';
import type { SharedDraft } from '#web/api/live/shared-draft.ts';
import { hueOf } from '#web/components/people/person.tsx';

const styleOf = (name: string) =>
  `--strong: var(--chakra-colors-${hueOf(name)}-fg); --faint: var(--chakra-colors-${hueOf(name)}-muted)`;

/** Its name is drawn by CSS, so that it is never read out or copied as a part of the text. */
class Caret extends WidgetType {
  constructor(
    readonly name: string,
    readonly position: string,
  ) {
    super();
  }
  override eq(other: Caret) {
    // One that has moved is drawn anew, and so shows its name again.
    return other.name === this.name && other.position === this.position;
  }
  toDOM() {
    const caret = Object.assign(document.createElement('span'), {
      className: 'cm-colleague',
      ariaHidden: 'true',
    });
    caret.dataset.name = this.name;
    caret.style.cssText = styleOf(this.name);
    return caret;
  }
}

const moved = StateEffect.define();

/** Shows colleagues' cursors in one text of a draft, and tells them of this one. It must follow Yjs's own extension. */
export function cursors(draft: SharedDraft, field: string, nameOf: (email: string) => string): Extension {
  const text = draft.doc.getText(field);
  const relative = (index: number) =>
    toBase64(Y.encodeRelativePosition(Y.createRelativePositionFromTypeIndex(text, index, -1)));

  function absolute(position: string): number | undefined {
    try {
      const found = Y.createAbsolutePositionFromRelativePosition(
        Y.decodeRelativePosition(fromBase64(position)),
        draft.doc,
      );
      return found?.type === text ? found.index : undefined;
    } catch {
      return undefined;
    }
  }

  function draw({ state }: EditorView): DecorationSet {
    const ranges = Object.values(draft.cursors.get()).flatMap((cursor): Range<Decoration>[] => {
      const [anchor, head] = cursor.field === field ? [absolute(cursor.anchor), absolute(cursor.head)] : [];
      if (anchor === undefined || head === undefined || Math.max(anchor, head) > state.doc.length) return [];
      const name = nameOf(cursor.by);
      const caret = Decoration.widget({ widget: new Caret(name, cursor.head), side: 1 }).range(head);
      const selection = Decoration.mark({
        class: 'cm-colleague-selection',
        attributes: { style: styleOf(name) },
      });
      return anchor === head
        ? [caret]
        : [caret, selection.range(Math.min(anchor, head), Math.max(anchor, head))];
    });
    return Decoration.set(ranges, true);
  }

  return ViewPlugin.define(
    (view) => {
      const here = () => Object.values(draft.cursors.get()).filter((cursor) => cursor.field === field);
      let drawn = here();
      const plugin = {
        decorations: draw(view),
        destroy: draft.cursors.subscribe(() => {
          if (isSame(drawn, here())) return;
          drawn = here();
          view.dispatch({ effects: moved.of(null) });
        }),
        update({ focusChanged }: { focusChanged: boolean }) {
          plugin.decorations = draw(view);
          const { anchor, head } = view.state.selection.main;
          if (view.hasFocus) draft.moveCursor({ field, anchor: relative(anchor), head: relative(head) });
          else if (focusChanged) draft.leaveField(field);
        },
      };
      return plugin;
    },
    { decorations: (plugin) => plugin.decorations },
  );
}
