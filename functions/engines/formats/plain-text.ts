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

/** Plain text as Markdown that reads the same. */
export const fromPlain = (text: string) =>
  text
    .replace(/\r\n?/g, '\n')
    .replace(/^[ \t]+/gm, '')
    .replace(/[\\`*[\]<~]|&(?=#?\w+;)|^[#>=]|(?<![^\W_])_|_(?![^\W_])/gm, '\\$&')
    .trim();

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

/** Those of `parts` that have text, as paragraphs. */
export const paragraphs = (...parts: (string | false | null | undefined)[]) =>
  parts.flatMap((part) => (part || '').trim() || []).join('\n\n');
