import { Box } from '@chakra-ui/react';
import type { Element, ElementContent, Root, Text } from 'hast';
import { useEffect, useMemo, useRef, useState } from 'react';
import { findPassage, type Passage, passageAt } from '#shared/domain/comments/passage.ts';
import { Markdown } from '#web/components/editing/markdown.tsx';
import { CommentOnPassage, commentOn, useDiscussed } from './passages.tsx';

interface Span {
  from: number;
  to: number;
}

/** Where a node's text is in the Markdown. Where the two differ, as with an escape, it counts only as a whole. */
function spanOf({ position }: Text | Element, value: string, markdown: string) {
  const [from = 0, to = 0] = [position?.start.offset, position?.end.offset];
  const at = markdown.slice(from, to).indexOf(value);
  return at < 0
    ? { from, to, isExact: false }
    : { from: from + at, to: from + at + value.length, isExact: true };
}

/** Wraps each run of text in an element that knows its place in the Markdown, and marks the runs in `marks`. */
const locating = (markdown: string, marks: Span[]) => () => (tree: Root) => {
  function runsOf(node: Text): ElementContent[] {
    const { from, to, isExact } = spanOf(node, node.value, markdown);
    const inner = marks
      .flatMap((mark) => [mark.from, mark.to])
      .filter((at) => isExact && from < at && at < to);
    const cuts = [...new Set([from, ...inner, to])].sort((a, b) => a - b);
    return cuts.slice(1).map((end, index) => {
      const start = cuts[index] ?? from;
      const dataDiscussed = marks.some((mark) => mark.from < end && start < mark.to) || undefined;
      return {
        type: 'element',
        tagName: 'span',
        properties: { dataFrom: start, dataTo: end, dataDiscussed },
        children: [{ type: 'text', value: isExact ? markdown.slice(start, end) : node.value }],
      };
    });
  }
  function locate(node: ElementContent): ElementContent[] {
    if (node.type === 'text') return node.position ? runsOf(node) : [node];
    if (node.type !== 'element') return [node];
    if (node.tagName !== 'pre') return [{ ...node, children: node.children.flatMap(locate) }];
    // A block of code is highlighted from one string, so it is not cut up.
    const [code] = node.children.flatMap((child) => ('children' in child ? child.children : []));
    const { from, to } = spanOf(node, code?.type === 'text' ? code.value : '', markdown);
    return [{ ...node, properties: { dataFrom: from, dataTo: to } }];
  }
  tree.children = tree.children.flatMap((node) => (node.type === 'doctype' ? [] : locate(node)));
};

/** The part of the Markdown that a selection covers in `root`. */
function spanSelected(root: HTMLElement, range: Range): Span | undefined {
  const spans = [...root.querySelectorAll<HTMLElement>('[data-from]')].flatMap((run) => {
    if (!range.intersectsNode(run)) return [];
    const [from, to] = [Number(run.dataset.from), Number(run.dataset.to)];
    function lengthUpTo(node: Node, offset: number) {
      const lead = new Range();
      lead.setStart(run, 0);
      lead.setEnd(node, offset);
      return Math.min(lead.toString().length, run.textContent.length);
    }
    const [start, end] = [
      lengthUpTo(range.startContainer, range.startOffset),
      lengthUpTo(range.endContainer, range.endOffset),
    ];
    if (start === end) return [];
    return run.textContent.length === to - from ? { from: from + start, to: from + end } : { from, to };
  });
  const [first, last] = [spans[0], spans.at(-1)];
  return first && last && { from: first.from, to: last.to };
}

/** Markdown in which a sentence can be selected and commented on, and which marks those under discussion. */
export function QuotableText({
  location,
  field,
  children: markdown,
}: {
  location: string;
  field: string;
  children: string;
}) {
  const root = useRef<HTMLDivElement>(null);
  const discussed = useDiscussed(location, field);
  const [selected, setSelected] = useState<{ passage: Passage; top: number }>();
  const marks = JSON.stringify(discussed.flatMap((passage) => findPassage(markdown, passage) ?? []));
  const plugin = useMemo(() => locating(markdown, JSON.parse(marks)), [markdown, marks]);

  useEffect(() => {
    function follow() {
      const selection = getSelection();
      const range = selection?.isCollapsed === false ? selection.getRangeAt(0) : undefined;
      const span = range && root.current?.contains(range.startContainer) && spanSelected(root.current, range);
      if (!span || !root.current) return setSelected(undefined);
      const top = range.getBoundingClientRect().bottom - root.current.getBoundingClientRect().top;
      setSelected({
        passage: passageAt(field, markdown, span.from, span.to),
        top: Math.min(top, root.current.offsetHeight),
      });
    }
    document.addEventListener('selectionchange', follow);
    return () => document.removeEventListener('selectionchange', follow);
  }, [field, markdown]);

  // On the document, so that it comes before the page's own key for a comment on the whole finding.
  useEffect(() => {
    function onKey(event: KeyboardEvent) {
      if (!selected || event.key !== 'c' || event.ctrlKey || event.metaKey || event.altKey) return;
      event.preventDefault();
      commentOn(location, selected.passage);
    }
    document.addEventListener('keydown', onKey);
    return () => document.removeEventListener('keydown', onKey);
  }, [location, selected]);

  return (
    <Box ref={root} position="relative" css={{ '& [data-discussed]': { bg: 'gold.muted' } }}>
      <Markdown plugin={plugin}>{markdown}</Markdown>
      {selected && (
        <CommentOnPassage
          location={location}
          passage={selected.passage}
          title="C"
          variant="outline"
          position="absolute"
          insetEnd="0"
          zIndex="1"
          mt="1"
          bg="bg"
          shadow="sm"
          userSelect="none"
          style={{ top: selected.top }}
        />
      )}
    </Box>
  );
}
