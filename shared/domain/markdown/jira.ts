import type { Nodes } from 'mdast';
import { safeHref } from '#shared/domain/reports/document/blocks.ts';
import { readMarkdown } from './read.ts';

/** A backslash would escape what follows it, and two would break the line. */
const escaped = (text: string) =>
  text
    .replace(/[*_{}[\]|!^~+#?-]/g, '\\$&')
    .replace(/\\(?![*_{}[\]|!^~+#?-])/g, '&#92;')
    .replace(/\s*\n/g, ' ');

function written(node: Nodes, bullets = ''): string {
  const within = (separator = '', marks = bullets) =>
    'children' in node ? node.children.map((child) => written(child, marks)).join(separator) : '';
  switch (node.type) {
    case 'text':
      return escaped(node.value);
    case 'inlineCode':
      return `{{${escaped(node.value.trim())}}}`;
    case 'code':
      // A block ends at its own tag, and nothing in it can be escaped.
      return node.value.includes('{noformat}')
        ? `{code:none}\n${node.value}\n{code}`
        : `{noformat}\n${node.value}\n{noformat}`;
    case 'strong':
      return `*${within()}*`;
    case 'emphasis':
      return `_${within()}_`;
    case 'delete':
      return `-${within()}-`;
    case 'break':
      return ' \\\\ ';
    case 'link':
      return safeHref(node.url)
        ? `[${within()}|${node.url.replace(/[|\]]/g, encodeURIComponent)}]`
        : within();
    case 'image':
    case 'imageReference':
      return escaped(`[Image: ${node.alt}]`);
    case 'definition':
      return escaped(`[${node.label}]: ${node.url}`);
    case 'heading':
      return `h${node.depth}. ${within()}`;
    case 'thematicBreak':
      return '----';
    case 'blockquote':
      return `{quote}\n${within('\n\n')}\n{quote}`;
    case 'list':
      return within('\n', bullets + (node.ordered ? '#' : '*'));
    case 'listItem':
      return `${bullets} ${within('\n')}`;
    case 'table':
      return node.children
        .map(({ children }, row) =>
          ['', ...children.map((cell) => written(cell) || ' '), ''].join(row === 0 ? '||' : '|'),
        )
        .join('\n');
    case 'root':
    case 'fold':
    case 'footnoteDefinition':
      return within('\n\n');
    default:
      return within();
  }
}

/** Markdown in the wiki markup that Jira's importer reads. */
export const jiraMarkup = (source: string) => written(readMarkdown(source));
