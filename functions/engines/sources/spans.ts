/** A stretch of text inside which the language's other marks mean nothing: a comment or a literal. */
export interface Span {
  /** Matches its opening mark. It must have no capturing group, and never match empty text. */
  open: RegExp;
  comment: boolean;
  /** Where it ends, given the position after its opening mark. One that never closes ends with the text. */
  end(text: string, from: number, mark: string): number;
}

type End = Span['end'];

/** Visits the matches of a global pattern until `stop` gives a position. */
function scan(text: string, from: number, marks: RegExp, stop: (mark: string, at: number) => number | false) {
  marks.lastIndex = from;
  for (let match = marks.exec(text); match; match = marks.exec(text)) {
    const end = stop(match[0], match.index);
    if (end !== false) return end;
  }
  return text.length;
}

const LINE_END = /[\r\n]/g;

export const lineEnd: End = (text, from) => {
  LINE_END.lastIndex = from;
  return LINE_END.test(text) ? LINE_END.lastIndex - 1 : text.length;
};

/** Ends after a closing mark, which may depend on the opening one. */
export const after =
  (close: string | ((mark: string) => string)): End =>
  (text, from, mark) => {
    const closing = typeof close === 'string' ? close : close(mark);
    const at = text.indexOf(closing, from);
    return at < 0 ? text.length : at + closing.length;
  };

/** Ends after the closing mark that balances the opening one. */
export function balanced(marks: RegExp): End {
  return (text, from, open) => {
    let depth = 1;
    return scan(text, from, marks, (mark, at) => {
      depth += mark === open ? 1 : -1;
      return depth === 0 && at + mark.length;
    });
  };
}

const QUOTES = /\\(?:\r\n|[\s\S])|["'\r\n]/g;

function quoteEnd(multiline: boolean): End {
  return (text, from, open) => {
    const quote = open.replace(/^\w+/, '');
    return scan(text, from, QUOTES, (mark, at) => {
      if (text.startsWith(quote, at)) return at + quote.length;
      return !multiline && (mark === '\n' || mark === '\r') && at;
    });
  };
}

/** Ends after the quote that opened it, minding backslashes. */
export const closingQuote = quoteEnd(true);

/** The same, but no later than its line, so that a stray apostrophe spoils nothing below it. */
export const closingQuoteOnLine = quoteEnd(false);

const TEMPLATE_MARKS = /\\[\s\S]|\$\{|[`{}]/g;

/** A JavaScript template's `${…}` may hold further templates. */
export const templateEnd: End = (text, from) => {
  const open = ['`'];
  return scan(text, from, TEMPLATE_MARKS, (mark, at) => {
    const inText = open.at(-1) === '`';
    if (mark === (inText ? '`' : '}')) open.pop();
    else if (mark === '${' || (!inText && (mark === '{' || mark === '`'))) open.push(mark);
    return open.length === 0 && at + 1;
  });
};

const REGEX_MARKS = /\\.|[[\]/\r\n]/g;

export const regexEnd: End = (text, from) => {
  let inClass = false;
  return scan(text, from, REGEX_MARKS, (mark, at) => {
    if (mark === '[' || mark === ']') inClass = mark === '[';
    if (mark === '/') return !inClass && at + 1;
    return (mark === '\n' || mark === '\r') && at;
  });
};

export const comment = (open: RegExp, end: End = lineEnd): Span => ({ open, comment: true, end });

/** Without `end`, the opening mark is the whole literal. */
export const literal = (open: RegExp, end: End = (_, from) => from): Span => ({ open, comment: false, end });
