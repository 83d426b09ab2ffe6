import { fromHtml } from 'hast-util-from-html';
import { defaultSchema, sanitize } from 'hast-util-sanitize';
import { toHtml } from 'hast-util-to-html';
import { toText } from 'hast-util-to-text';
import { invalid } from '#shared/domain/common/refusal.ts';

/** HTML that is safe as it stands. */
export interface Markup {
  source: string;
}

type Part = string | Markup | undefined | Part[];

/** Text needs only "&" and "<" escaped. The value of an attribute needs its quotes too. */
function sourceOf(part: Part, isInTag: boolean): string {
  if (Array.isArray(part)) return part.map((each) => sourceOf(each, isInTag)).join('');
  if (typeof part !== 'string') return part?.source ?? '';
  const text = part.replaceAll('&', '&amp;').replaceAll('<', '&lt;').replaceAll('>', '&gt;');
  return isInTag ? text.replaceAll('"', '&quot;') : text;
}

/** A template in which every string is text, and only other `Markup` is markup. */
export const html = (fixed: TemplateStringsArray, ...parts: Part[]): Markup => ({
  source: fixed.reduce(
    (source, piece, index) =>
      source + sourceOf(parts[index - 1], source.lastIndexOf('<') > source.lastIndexOf('>')) + piece,
  ),
});

/** Formatting and links. Images are left out, since they report to their host who has read a mail. */
const allowed = {
  ...defaultSchema,
  tagNames: defaultSchema.tagNames?.filter((tag) => !['img', 'picture', 'source', 'input'].includes(tag)),
  attributes: { a: ['href'], td: ['colSpan', 'rowSpan'], th: ['colSpan', 'rowSpan'] },
  protocols: { href: ['http', 'https', 'mailto'] },
  strip: ['script', 'style', 'title'],
};

/** What is safe of someone's own HTML, and the same as plain text. */
export function sanitised(given: string): { markup: Markup; text: string } {
  try {
    const tree = sanitize(fromHtml(given, { fragment: true }), allowed);
    return { markup: { source: toHtml(tree) }, text: toText(tree) };
  } catch (error) {
    throw error instanceof RangeError ? invalid('message: Nested too deeply') : error;
  }
}
