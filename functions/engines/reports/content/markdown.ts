import type { Code, Nodes, PhrasingContent, RootContent, Table } from 'mdast';
import { attachmentIdIn } from '#shared/domain/attachments/attachment.ts';
import { splitLines } from '#shared/domain/common/lines.ts';
import { readMarkdown } from '#shared/domain/markdown/read.ts';
import { paragraph, plain, safeHref } from '#shared/domain/reports/document/blocks.ts';
import type { Block, ImageBlock, Run } from '#shared/domain/reports/document/model.ts';
import { fitTable } from './fit-table.ts';
import { highlight, highlightDiff } from './highlight.ts';
import { unlessStuck } from './unless-stuck.ts';

/** Lists and quotes nested deeper than this go on at the same indent, or no width would be left. */
const MAX_DEPTH = 6;

type Style = Omit<Run, 'text'>;

interface Context {
  /** Link targets by their label, from `[label]: url` lines. */
  links: Map<string, string>;
  /** The language of the code in diffs. */
  language: string;
}

const definitionsIn = (node: Nodes): [string, string][] => {
  if (node.type === 'definition') return [[node.identifier, node.url]];
  return 'children' in node ? node.children.flatMap(definitionsIn) : [];
};

type Target = { url: string } | { identifier: string };

const urlOf = (node: Target, { links }: Context) =>
  'url' in node ? node.url : (links.get(node.identifier) ?? '');

const hrefOf = (node: Target, context: Context) => safeHref(urlOf(node, context));

function attachedImages(node: Nodes, context: Context): ImageBlock[] {
  if (node.type !== 'image' && node.type !== 'imageReference')
    return 'children' in node ? node.children.flatMap((child) => attachedImages(child, context)) : [];
  const id = attachmentIdIn(urlOf(node, context));
  return id === undefined ? [] : [{ kind: 'image', id, caption: node.alt ?? '' }];
}

function runsOf(nodes: PhrasingContent[], context: Context, style: Style = {}): Run[] {
  const runs = nodes.flatMap((node): Run | Run[] => {
    const within = (added: Style) =>
      'children' in node ? runsOf(node.children, context, { ...style, ...added }) : [];
    switch (node.type) {
      case 'text':
        return { ...style, text: node.value.replace(/\r\n?|\n/g, ' ') };
      case 'inlineCode':
        return { ...style, text: node.value, code: true, ...(node.data?.isMaths && { maths: true }) };
      case 'break':
        return { text: '\n' };
      case 'strong':
        return within({ bold: true });
      case 'emphasis':
        return within({ italic: true });
      case 'delete':
        return within({ strike: true });
      case 'link':
      case 'linkReference':
        return within({ href: hrefOf(node, context) });
      case 'image':
      case 'imageReference':
        return { href: hrefOf(node, context), ...style, text: node.alt ? `[Image: ${node.alt}]` : '[Image]' };
      default:
        return 'label' in node ? { ...style, text: `[${node.label}]` } : [];
    }
  });
  // The newline that usually follows a <br> would indent the next line.
  return runs.map((run, index) =>
    runs[index - 1]?.text === '\n' ? { ...run, text: run.text.replace(/^ (?! )/, '') } : run,
  );
}

const trimmed = (runs: Run[]) =>
  runs.map((run, index) => {
    const text = index === 0 ? run.text.trimStart() : run.text;
    return run.code ? run : { ...run, text: index === runs.length - 1 ? text.trimEnd() : text };
  });

/** A page has no room for an image within a line, so the paragraph parts around it. */
function paragraphOf(nodes: PhrasingContent[], context: Context): Block[] {
  const blocks: Block[] = [];
  let line: PhrasingContent[] = [];
  const endLine = () => {
    blocks.push(...paragraph(trimmed(runsOf(line, context))));
    line = [];
  };
  for (const node of nodes) {
    const images = attachedImages(node, context);
    // An image inside a link or an emphasis is named in its place, and follows it.
    if (images.length === 0 || 'children' in node) line.push(node);
    if (images.length > 0) endLine();
    blocks.push(...images);
  }
  endLine();
  return blocks;
}

function tableOf({ children, align }: Table, context: Context): Block[] {
  const [titles = [], ...rows] = children.map((row) =>
    row.children.map((cell) => runsOf(cell.children, context)),
  );
  return fitTable(
    titles.map((title, index) => ({ title, align: align?.[index] ?? 'left' })),
    rows,
  );
}

function codeOf({ value, lang }: Code, { language }: Context): Block[] {
  if (!value.trim()) return [];
  const lines = splitLines(value.replace(/^\s*\n/, '').trimEnd());
  return [
    {
      kind: 'code',
      language: lang ?? '',
      lines: lang === 'diff' ? highlightDiff(lines, language) : highlight(lines, lang ?? ''),
    },
  ];
}

function prefixed(prefix: Run, blocks: Block[]): Block[] {
  const [first, ...rest] = blocks;
  return first?.kind === 'paragraph'
    ? [...paragraph([prefix, ...first.runs]), ...rest]
    : [...paragraph([prefix]), ...blocks];
}

function blocksOf(nodes: RootContent[], context: Context, depth: number): Block[] {
  const nested = (children: RootContent[]) => blocksOf(children, context, depth + 1);
  return nodes.flatMap((node): Block | Block[] => {
    switch (node.type) {
      case 'paragraph':
        return paragraphOf(node.children, context);
      case 'heading':
        return [
          { kind: 'heading', level: node.depth <= 3 ? 2 : 3, runs: runsOf(node.children, context) },
          ...attachedImages(node, context),
        ];
      case 'code':
        return codeOf(node, context);
      case 'fold': {
        // Paper doesn't fold, so the summary heads what it would hide.
        const [summary, ...hidden] = node.children;
        const runs = runsOf(summary.children, context);
        return [
          { kind: 'heading', level: 3, runs: runs.length > 0 ? runs : plain('Details') },
          ...blocksOf(hidden, context, depth),
        ];
      }
      case 'thematicBreak':
        return { kind: 'rule' };
      case 'table':
        return [...tableOf(node, context), ...attachedImages(node, context)];
      case 'blockquote':
        return depth < MAX_DEPTH ? { kind: 'quote', blocks: nested(node.children) } : nested(node.children);
      case 'footnoteDefinition':
        return prefixed({ text: `[${node.label}] ` }, nested(node.children));
      case 'list': {
        const items = node.children.map(({ checked, children }) =>
          typeof checked === 'boolean'
            ? prefixed({ text: checked ? '✓ ' : '○ ' }, nested(children))
            : nested(children),
        );
        if (depth >= MAX_DEPTH) return items.flatMap((item) => prefixed({ text: '– ' }, item));
        return { kind: 'list', start: node.start ?? undefined, items };
      }
      default:
        return [];
    }
  });
}

/** Users' Markdown as blocks. Remote images become links, so nothing is ever fetched. */
export function markdown(source: string, language = ''): Block[] {
  if (!source.trim()) return [];
  const read = unlessStuck(source, () => {
    const root = readMarkdown(source);
    return blocksOf(root.children, { links: new Map(definitionsIn(root).reverse()), language }, 0);
  });
  return read ?? source.split(/\n\s*\n/).flatMap((text) => paragraph(plain(text)));
}
