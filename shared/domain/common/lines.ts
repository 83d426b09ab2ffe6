/**
 * The one definition of a line. CRLF, LF and a lone CR each end one, and a final line end starts no new
 * line, so empty text has none.
 */
export function splitLines(text: string): string[] {
  const lines = text.split(/\r\n|\n|\r/);
  if (lines.at(-1) === '') lines.pop();
  return lines;
}
