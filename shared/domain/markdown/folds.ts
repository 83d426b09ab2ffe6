import type { Paragraph, Parent, PhrasingContent, RootContent } from 'mdast';
import { FOLD_TAG } from './syntax.ts';

/** A `<details>` element. Its first child is its summary. */
export interface Fold extends Parent {
  type: 'fold';
  children: [Paragraph, ...RootContent[]];
}

declare module 'mdast' {
  interface RootContentMap {
    fold: Fold;
  }
}

/** Tags that only make a summary bold, as it is anyway. */
const BOLD = /<\/?(?:b|strong)>/gi;

/** The blocks, with those between `<details>` tags gathered. One that is left open ends with them. */
export function folded(blocks: RootContent[], read: (text: string) => RootContent[]): RootContent[] {
  const top: RootContent[] = [];
  const open: Fold[] = [];
  let summary: PhrasingContent[] | undefined;

  function add(block: RootContent) {
    if (summary && block.type === 'paragraph') summary.push(...block.children);
    else (open.at(-1)?.children ?? top).push(block);
  }

  /** False for a tag that has no meaning where it stands. */
  function follow(tag: string, { position }: RootContent): boolean {
    const fold = open.at(-1);
    if (tag.startsWith('<details')) {
      const opened: Fold = { type: 'fold', position, children: [{ type: 'paragraph', children: [] }] };
      add(opened);
      open.push(opened);
    } else if (!fold) return false;
    else if (tag === '</details>') open.pop();
    summary = tag === '<summary>' ? fold?.children[0].children : undefined;
    return true;
  }

  for (const block of blocks) {
    if (block.type !== 'html' || !FOLD_TAG.test(block.value.trimStart())) {
      add(block);
      continue;
    }
    for (const piece of block.value.split(/(<\/?(?:details(?: open)?|summary)>)/i)) {
      if (!FOLD_TAG.test(piece)) read((summary ? piece.replace(BOLD, '') : piece).trim()).forEach(add);
      else if (!follow(piece.toLowerCase(), block))
        add({ type: 'paragraph', children: [{ type: 'text', value: piece, position: block.position }] });
    }
  }
  return top;
}
