import { languages } from './language-table.ts';
import type { Span } from './spans.ts';
import { syntaxes } from './syntax.ts';

type Kind = 'code' | 'comment' | 'blank';
type Counts = Record<Kind, number>;

const LF = 10;
const CR = 13;

const isVisible = (code: number) => code > 32 && (code < 128 || /\S/.test(String.fromCharCode(code)));

/** Takes a text stretch by stretch. A line is code if any of it is, and blank if nothing on it shows. */
class Tally {
  readonly counts: Counts = { code: 0, comment: 0, blank: 0 };
  private line: Kind = 'blank';
  private position = 0;

  constructor(private readonly text: string) {}

  advance(to: number, kind: Kind): void {
    const { text } = this;
    let { line } = this;
    for (let at = this.position; at < to; at++) {
      const code = text.charCodeAt(at);
      if (code > CR) {
        if (line !== kind && line !== 'code' && isVisible(code)) line = kind;
      } else if (code === LF || (code === CR && text.charCodeAt(at + 1) !== LF)) {
        this.counts[line]++;
        line = 'blank';
      }
    }
    this.line = line;
    this.position = to;
  }

  finish(): Counts {
    this.advance(this.text.length, 'code');
    if (/[^\r\n]/.test(this.text.slice(-1))) this.counts[this.line]++;
    return this.counts;
  }
}

const patterns = new Map<Span[], RegExp>();

/** One pattern for all of a syntax's opening marks, with a group for each span. */
function openingsOf(spans: Span[]): RegExp {
  const pattern =
    patterns.get(spans) ?? new RegExp(spans.map(({ open }) => `(${open.source})`).join('|'), 'g');
  patterns.set(spans, pattern);
  pattern.lastIndex = 0;
  return pattern;
}

/** Visits a text's comments and literals, in order. An unknown language has none. */
export function visitSpans(
  text: string,
  language: string | undefined,
  visit: (start: number, end: number, isComment: boolean) => void,
): void {
  const spans: Span[] = syntaxes[languages[language ?? '']?.syntax ?? 'plain'];
  if (spans.length === 0) return;
  const openings = openingsOf(spans);
  for (let match = openings.exec(text); match; match = openings.exec(text)) {
    const span = spans[match.indexOf(match[0], 1) - 1];
    if (!span) continue;
    const end = span.end(text, openings.lastIndex, match[0]);
    visit(match.index, end, span.comment);
    openings.lastIndex = end;
  }
}

/**
 * Counts code, comment and blank lines, which add up to the lines of `splitLines`. As in cloc, an empty
 * line is blank even inside a comment. In an unknown language nothing is a comment.
 */
export function countLines(text: string, language: string | undefined): Counts {
  const tally = new Tally(text);
  visitSpans(text, language, (start, end, isComment) => {
    if (!isComment) return;
    tally.advance(start, 'code');
    tally.advance(end, 'comment');
  });
  return tally.finish();
}
