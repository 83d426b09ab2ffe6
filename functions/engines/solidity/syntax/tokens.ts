export interface Token {
  /** A string keeps its quotes. */
  text: string;
  line: number;
  column: number;
  /** Where it starts in the text. */
  at: number;
  /** For a bracket, the index of its partner. One that is never closed reaches as far as it can. */
  partner?: number;
}

const TOKEN =
  /\/\/[^\r\n]*|\/\*[\s\S]*?(?:\*\/|$)|"(?:[^"\\\r\n]|\\\r\n|\\[\s\S])*"?|'(?:[^'\\\r\n]|\\\r\n|\\[\s\S])*'?|[\w$]+|=>|[=!<>:]=|\S/g;
const OPENER: Record<string, string> = { ')': '(', ']': '[', '}': '{' };

export const isName = (token: Token | undefined): token is Token => /^[a-z_$]/i.test(token?.text ?? '');
export const isString = ({ text }: Token) => /^["']/.test(text);
export const opens = ({ text }: Token) => text === '(' || text === '[' || text === '{';

/** Pairs brackets. In code that doesn't compile, the next contract or function closes those left open. */
function pair(tokens: Token[]): void {
  const open: number[] = [];
  const textAt = (index: number | undefined) => tokens[index ?? -1]?.text;
  const closeTo = (depth: number, last: number) => {
    for (const index of open.splice(depth)) Object.assign(tokens[index] ?? {}, { partner: last });
  };
  let assemblyDepth = Number.POSITIVE_INFINITY;
  for (const [index, token] of tokens.entries()) {
    const { text } = token;
    if (opens(token)) open.push(index);
    else if (Object.hasOwn(OPENER, text)) {
      // Only a brace may close brackets of other kinds on its way.
      const depth = text === '}' ? open.findLastIndex((at) => textAt(at) === '{') : open.length - 1;
      if (textAt(open[depth]) !== OPENER[text]) continue;
      token.partner = open[depth];
      closeTo(depth + 1, index - 1);
      closeTo(depth, index);
      if (text === '}' && depth <= assemblyDepth) assemblyDepth = Number.POSITIVE_INFINITY;
    } else if (text === 'assembly') assemblyDepth = open.length;
    else if (isName(tokens[index + 1])) {
      if (['contract', 'interface', 'library'].includes(text)) closeTo(0, index - 1);
      // Yul declares functions inside others.
      else if (['function', 'modifier'].includes(text) && open.length <= assemblyDepth) closeTo(1, index - 1);
    }
  }
  closeTo(0, tokens.length - 1);
}

/** Any text as Solidity tokens, without its comments. Lines end as in `splitLines`. */
export function tokensOf(text: string): Token[] {
  const tokens: Token[] = [];
  const lineEnd = /\r\n|\n|\r/g;
  let [line, lineStart, nextEnd] = [1, 0, lineEnd.exec(text)];
  for (const { 0: found, index: at } of text.matchAll(TOKEN)) {
    for (; nextEnd && nextEnd.index < at; nextEnd = lineEnd.exec(text))
      [line, lineStart] = [line + 1, lineEnd.lastIndex];
    if (!/^\/[/*]/.test(found)) tokens.push({ text: found, line, column: at - lineStart + 1, at });
  }
  pair(tokens);
  return tokens;
}
