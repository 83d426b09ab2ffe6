import semver from 'semver';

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

const COMMENT_OR_STRING =
  /\/\/[^\n]*|\/\*[\s\S]*?(?:\*\/|$)|"(?:[^"\\\n]|\\[\s\S])*"?|'(?:[^'\\\n]|\\[\s\S])*'?/g;
const DIRECTIVE = /(?<![\w$.])(import|pragma)(?![\w$])([^;]*)(?:;|$)/g;

/** Spaces in place of the text, with its line breaks kept. */
export const blank = (text: string) => text.replace(/[^\n]/g, ' ');

const isComment = (token: string) => token.startsWith('/');

/** The text with each comment blanked out. Nothing moves. */
export const withoutComments = (text: string) =>
  text.replace(COMMENT_OR_STRING, (token) => (isComment(token) ? blank(token) : token));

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
  const code = text.replace(COMMENT_OR_STRING, (token) =>
    isComment(token) ? blank(token) : '"'.repeat(token.length),
  );
  const directives: Directives = { imports: [], pragmas: [] };
  for (const { 0: whole, 1: keyword, index } of code.matchAll(DIRECTIVE)) {
    if (keyword === 'pragma') {
      const end = index + whole.length;
      const pragma = withoutComments(text.slice(index + keyword.length, end - 1))
        .replace(/\s+/g, ' ')
        .trim();
      directives.pragmas.push({ start: index, end, text: pragma, range: rangeOf(pragma) });
    } else if (whole.includes('"')) {
      const [start, end] = [index + whole.indexOf('"'), index + whole.lastIndexOf('"') + 1];
      directives.imports.push({ start, end, path: text.slice(start + 1, end - 1) });
    }
  }
  return directives;
}
