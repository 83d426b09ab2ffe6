/** Markdown for a client's code. Its fence is longer than any run of backticks in the code, which so stays code. */
export function codeBlock(code: string, language: string): string {
  const fence = '`'.repeat(Math.max(2, ...(code.match(/`+/g) ?? []).map((run) => run.length)) + 1);
  return `${fence}${language}\n${code}\n${fence}`;
}
