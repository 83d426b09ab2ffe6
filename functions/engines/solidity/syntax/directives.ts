import semver from 'semver';
import { visitSpans } from '#functions/engines/sources/line-count.ts';

export interface Span {
  start: number;
  end: number;
}

/** What has to be known of a file before a compiler can be chosen and given its imports. */
export interface Directives {
  /** Each spans the quoted path. */
  imports: (Span & { path: string })[];
  /** Each spans the whole directive. `range` is there for a version pragma. */
  pragmas: (Span & { text: string; range?: string })[];
}

const DIRECTIVE = /(?<![\w$.])(import|pragma)(?![\w$])([^;]*)(?:;|$)/g;

/** Spaces in place of the text, with its line breaks kept. */
export const blank = (text: string) => text.replace(/[^\n]/g, ' ');

export interface Edit extends Span {
  text: string;
}

export const edited = (text: string, edits: Edit[]) =>
  edits
    .toSorted((a, b) => b.start - a.start)
    .reduce((result, edit) => result.slice(0, edit.start) + edit.text + result.slice(edit.end), text);

function withSpans(text: string, spell: (literal: string) => string): string {
  let [result, done] = ['', 0];
  visitSpans(text, 'Solidity', (start, end, isComment) => {
    result += text.slice(done, start) + (isComment ? blank : spell)(text.slice(start, end));
    done = end;
  });
  return result + text.slice(done);
}

/** The text with each comment blanked out. Nothing moves. */
export const withoutComments = (text: string) => withSpans(text, (literal) => literal);

/** The same, with each string as `"###`, so that a search finds only code. */
export const masked = (text: string) => withSpans(text, ({ length }) => '"'.padEnd(length, '#'));

/** solc reads `>=0.4.22<0.6.0`, `^ 0.8 .0` and `0.8.00`, which npm's ranges don't allow. */
function rangeOf(pragma: string): string | undefined {
  const written = /^solidity\b(.*)/.exec(pragma)?.[1];
  const tidy = written
    ?.replace(/["']/g, '')
    .replace(/ ?\. ?/g, '.')
    .replace(/\b0+(?=\d)/g, '')
    .replace(/([\dx*])(?=[<>=^~])/g, '$1 ');
  return (tidy && semver.validRange(tidy)) || undefined;
}

export function directivesOf(text: string): Directives {
  const directives: Directives = { imports: [], pragmas: [] };
  for (const { 0: whole, 1: keyword, index } of masked(text).matchAll(DIRECTIVE)) {
    if (keyword === 'pragma') {
      const end = index + whole.length;
      const pragma = withoutComments(text.slice(index + keyword.length, end - 1))
        .replace(/\s+/g, ' ')
        .trim();
      directives.pragmas.push({ start: index, end, text: pragma, range: rangeOf(pragma) });
    } else if (whole.includes('"')) {
      const [start, end] = [index + whole.indexOf('"'), index + whole.lastIndexOf('#') + 1];
      directives.imports.push({ start, end, path: text.slice(start + 1, end - 1) });
    }
  }
  return directives;
}
