import { fromHtml } from 'hast-util-from-html';
import { defaultHandlers, toMdast } from 'hast-util-to-mdast';
import { gfmToMarkdown } from 'mdast-util-gfm';
import { toMarkdown } from 'mdast-util-to-markdown';

const MAX_CODE = 4000;
/** Past this many tags, HTML is no scanner's prose, and its nesting could overflow the stack. */
const MAX_TAGS = 1000;

/** Any other tag is more likely a payload that the scanner quotes, so it stays, as text. */
const OTHER_TAG =
  /<(?!\/?(?:a|b|blockquote|br|code|div|em|h[1-6]|i|li|ol|p|pre|span|strong|table|tbody|td|th|thead|tr|ul)[\s/>])/gi;

const MARKUP = /[\\`*[\]<~]|\$(?=(?:[^\s$][^\n$]*)?\$)|&(?=#?\w+;)|^[#>=]|(?<![^\W_])_|_(?![^\W_])/gm;

/** Plain text as Markdown that reads the same. */
export const fromPlain = (text: string) =>
  text
    .replace(/\r\n?/g, '\n')
    .replace(/^[ \t]+/gm, '')
    .replace(MARKUP, '\\$&')
    .trim();

/** Markup that nobody types by accident: a fence, a table, code, a link, bold words, a heading, an address. */
const MEANT =
  /(^```.*\n[\s\S]*?(?:^```|$(?!\n))|^\|.*\n\|[ :|-]+$(?:\n\|.*)*|`[^`\n]+`|!?\[[^[\]\n]*\]\((?:https?|attachment):[^\s()]*\)|(?<![\w*/])\*\*[\p{L}\p{N}`][^*\n]{0,200}\*\*(?![\w*/])|^#{2,6} |https?:\/\/[^\s<>]+)/mu;

/** A spreadsheet's cell as Markdown that reads as it was typed, line by line, and keeps the markup that is plainly meant. */
export function fromCell(cell: string): string {
  const parts = cell.split(MEANT).map((part, at, all) => {
    if (at % 2 === 1) return part;
    const isBeforeBlock = /^(```|\||##)/.test(all[at + 1] ?? '');
    return part
      .replace(MARKUP, '\\$&')
      .replace(/(?<=\n|^)(?=\+ |[-:|][-:| ]*$)/gm, (_, offset) => (at === 0 || offset > 0 ? '\\' : ''))
      .replace(/(?<=\n)[ \t]+(?=[^\s\d-])/g, (indent) => '\u00a0'.repeat(indent.length))
      .replace(/(?<!\n)\n(?!\n)/g, (_, offset) =>
        isBeforeBlock && offset === part.length - 1
          ? '\n'
          : offset === 0 && /^(```|\|)/.test(all[at - 1] ?? '')
            ? '\n\n'
            : '  \n',
      );
  });
  return parts.join('');
}

/** A scanner's HTML as Markdown without raw HTML or images, and with links to the web only. */
export function fromMarkup(html: string): string {
  if (html.split('<', MAX_TAGS + 1).length > MAX_TAGS) return fromPlain(html);
  const tree = toMdast(fromHtml(html.replace(OTHER_TAG, '&lt;'), { fragment: true }), {
    handlers: {
      a: (state, link) =>
        /^https?:\/\//i.test(String(link.properties.href)) ? defaultHandlers.a(state, link) : state.all(link),
    },
  });
  const markdown = toMarkdown(tree, { bullet: '-', extensions: [gfmToMarkdown()] });
  // Scanners part paragraphs with two <br>, and bare addresses should stay links.
  return markdown
    .replace(/(\\\n){2,}/g, '\n\n')
    .replace(/\b(https?)\\:\/\/\S+/g, (url) => url.replace(/\\([:._&])/g, '$1'))
    .trim();
}

/** A code block, which says so when it is only the start of `code`. Empty for no code. */
export function codeBlock(code: string | null | undefined, language = ''): string {
  const whole = code?.replace(/\r\n?/g, '\n').replace(/^\n+/, '').trimEnd();
  if (!whole) return '';
  const shown = whole.slice(0, MAX_CODE);
  const fence = '`'.repeat(Math.max(2, ...(shown.match(/`+/g) ?? []).map((run) => run.length)) + 1);
  const rest =
    whole.length > MAX_CODE
      ? `\n\n(${whole.length - MAX_CODE} more characters are in the scanner's file.)`
      : '';
  return `${fence}${language}\n${shown}\n${fence}${rest}`;
}

/** A code block under a few words. Empty for no code. */
export const labelled = (label: string, code: string | undefined) =>
  codeBlock(code) && paragraphs(`${fromPlain(label)}:`, codeBlock(code));

/** A request or a response. Where it is cut short, what surrounds the first of `proofs` in the rest is shown too. */
export function messageBlock(message = '', proofs: string[] = []): string {
  const text = message.replace(/[^\P{Cc}\t\r\n]/gu, '.');
  const at = proofs
    .map((proof) => (proof ? text.indexOf(proof) : -1))
    .find((index) => index > MAX_CODE - 200);
  const around = at && text.slice(Math.max(at - 200, text.lastIndexOf('\n', at)), at + 500);
  return paragraphs(codeBlock(text, 'http'), around ? labelled('Further on', around) : '');
}

/** Those of `parts` that have text, as paragraphs. */
export const paragraphs = (...parts: (string | false | null | undefined)[]) =>
  parts.flatMap((part) => (part || '').trim() || []).join('\n\n');
