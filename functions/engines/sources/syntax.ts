import {
  after,
  balanced,
  closingQuote,
  closingQuoteOnLine,
  comment,
  literal,
  regexEnd,
  type Span,
  templateEnd,
} from './spans.ts';

// Look-behinds come after their mark and are bounded, which keeps the search fast and linear.
const slashes = comment(/\/\//);
const block = comment(/\/\*/, after('*/'));
const nestedBlock = comment(/\/\*/, balanced(/\/\*|\*\//g));
const hash = comment(/#/);
const hashAfterSpace = comment(/#(?<!\S#)/);
const markup = comment(/<!--/, after('-->'));
const shebang = literal(/#!(?<![\s\S]#!)/);

const quotes = literal(/["']/, closingQuoteOnLine);
const doubleQuotes = literal(/"/, closingQuoteOnLine);
const longQuotes = literal(/"/, closingQuote);
const tripleQuotes = literal(/"""|'''/, closingQuote);
const rawQuotes = literal(/'/, after("'"));
/** A whole character literal. A quote that starts none, as in Rust's `'a` or C's `1'000`, is plain code. */
const character = literal(/'(?:[^'\\\r\n]|\\.[^'\r\n]{0,8})'/);
/** Triple quotes that start a line, unless code on the line above leaves an expression open. */
const docstring = comment(
  /[ru]?(?:"""|''')(?<=(?:^|[\r\n])[ \t]{0,80}[ru]?...)(?<!(?<!#.{0,200})[([{,=+%\\]\s{1,200}[ru]?...)/,
  closingQuote,
);

const rustRawString = literal(
  /r#{0,255}"(?<=\b[bc]?r#*")/,
  after((mark) => `"${mark.slice(1, -1)}`),
);
const cppRawString = literal(
  /R"[^\s()\\"]{0,16}\(/,
  after((mark) => `)${mark.slice(2, -1)}"`),
);
/** A slash is a division after a value, and starts a regular expression after an operator. */
const regex = literal(/\/(?<=(?:[=(,:;!&|?{[]|=>|\breturn)\s{0,80}\/)/, regexEnd);
const luaClose = after((mark) => `]${mark.replace(/[^=]/g, '')}]`);

/** How families of languages write comments and literals. Of two spans at one place, the first wins. */
export const syntaxes = {
  plain: [],
  solidity: [slashes, block, quotes],
  c: [slashes, block, cppRawString, doubleQuotes, character],
  java: [slashes, block, tripleQuotes, doubleQuotes, character],
  kotlin: [slashes, nestedBlock, literal(/"""/, after('"""')), doubleQuotes, character],
  go: [slashes, block, literal(/`/, after('`')), doubleQuotes, character],
  rust: [slashes, nestedBlock, rustRawString, longQuotes, character],
  javascript: [slashes, block, regex, literal(/`/, templateEnd), quotes],
  php: [slashes, comment(/#(?!\[)/), block, quotes],
  terraform: [slashes, hash, block, doubleQuotes],
  python: [shebang, hash, docstring, tripleQuotes, quotes],
  shell: [shebang, hashAfterSpace, literal(/\\./), quotes],
  toml: [hash, literal(/"""/, closingQuote), literal(/'''/, after("'''")), quotes],
  ini: [comment(/[#;](?<!\S.)/)],
  hash: [shebang, hashAfterSpace],
  css: [block, quotes],
  sql: [comment(/--/), block, rawQuotes, doubleQuotes],
  lua: [comment(/--\[=*\[/, luaClose), comment(/--/), literal(/\[=*\[/, luaClose), quotes],
  haskell: [comment(/--/), comment(/\{-(?!#)/, balanced(/\{-|-\}/g)), doubleQuotes, character],
  lisp: [comment(/;/), longQuotes],
  markup: [markup],
  component: [markup, slashes, block, quotes],
} satisfies Record<string, Span[]>;

export type Syntax = keyof typeof syntaxes;
