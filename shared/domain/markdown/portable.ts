import type { Nodes } from 'mdast';
import { nodesIn, readMarkdown, spanOf } from './read.ts';

/** Without one of these, every reader of Markdown agrees with ours. */
const DISPUTED = /<[a-z!?/]|[^\s*]\*+[^\s*]|\*\/|__|[$~|]|^\//im;

/** An escape, which is passed over, or a character that another reader may take for markup, or GitLab for a command. */
const MARKUP = /\\.|<(?=[a-z!?/])|(?<! )\*|\*(?! )|(?<![^\W_])_|_(?![^\W_])|[$~]|^\/(?=[a-z_]+(?:\s|$))/gim;

const offsetsOf = (pattern: RegExp, node: Nodes, source: string) => {
  const [from, to] = spanOf(node);
  const found = [...source.slice(from, to).matchAll(pattern)];
  return found.flatMap(({ 0: text, index }) => (text.length === 1 ? from + index : []));
};

function disputedIn(node: Nodes, source: string, isInCell = false): number[] {
  if (node.type === 'text') return offsetsOf(MARKUP, node, source);
  if (node.type === 'inlineCode' && isInCell) return offsetsOf(/\\\||\|/g, node, source);
  // A backslash would become part of a bare address.
  if (!('children' in node) || (node.type === 'link' && source[spanOf(node)[0]] !== '[')) return [];
  return node.children.flatMap((child) => disputedIn(child, source, isInCell || node.type === 'tableCell'));
}

/** How many `<details>` a text leaves open. */
function leftOpen(nodes: Nodes[], source: string): number {
  const literal = nodes.filter(({ type }) => ['code', 'inlineCode', 'text'].includes(type)).map(spanOf);
  const closed = [...source.matchAll(/<\/details>/gi)].filter(
    ({ index }) => !literal.some(([from, to]) => from <= index && index < to),
  );
  return Math.max(0, nodes.filter(({ type }) => type === 'fold').length - closed.length);
}

/** A text with the backslashes that make GitHub and its like read it as we do. Nothing else in it changes. */
export function portable(source: string): string {
  if (!DISPUTED.test(source)) return source;
  const root = readMarkdown(source);
  const cuts = [...new Set(disputedIn(root, source))].sort((a, b) => a - b);
  const escaped = [0, ...cuts].map((from, index) => source.slice(from, cuts[index])).join('\\');
  return escaped + '\n\n</details>'.repeat(leftOpen(nodesIn(root), source));
}
