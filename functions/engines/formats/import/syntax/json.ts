import { isRecord } from '#shared/domain/common/fields.ts';
import { invalid, messageOf } from '#shared/domain/common/refusal.ts';

/** The values of a JSON Lines file, each with its line. */
export class JsonLines {
  constructor(readonly lines: { value: unknown; place: string }[]) {}
}

/** V8 names the position of most errors. For the rest it quotes ten characters to each side. */
function offsetOf(message: string, text: string): number {
  const position = /at position (\d+)/.exec(message)?.[1];
  if (position) return Number(position);
  const [, token = '', cut, context] =
    /token '(.+?)', (\.{3})?"(.*)"(?:\.{3})? is not valid/s.exec(message) ?? [];
  if (context === undefined) return text.trimEnd().length;
  return text.indexOf(context) + (cut ? 10 : Math.max(context.indexOf(token), 0));
}

function parseFrom(firstLine: number, text: string): unknown {
  try {
    return JSON.parse(text);
  } catch (error) {
    const offset = offsetOf(messageOf(error), text);
    const before = text.slice(0, offset).split('\n');
    const cause =
      offset >= text.trimEnd().length
        ? 'it ends too early, as if cut short'
        : messageOf(error).replace(/( in JSON)? at position.*|, (\.{3})?".*/s, '');
    const place = `Line ${firstLine + before.length - 1}, column ${(before.at(-1)?.length ?? 0) + 1}`;
    throw invalid(`${place}: not valid JSON (${cause})`);
  }
}

function isObject(line: string): boolean {
  try {
    return isRecord(JSON.parse(line));
  } catch {
    return false;
  }
}

/** One JSON document, or `JsonLines` where each line is an object. */
export function parseJson(text: string): unknown {
  const [, first] = /^\s*(\{.*)[\r\n]\s*\{/.exec(text) ?? [];
  if (!first || !isObject(first)) return parseFrom(1, text);
  return new JsonLines(
    text
      .split(/(?<!\r)\r*\n|\r/)
      .flatMap((line, at) =>
        line.trim() ? { value: parseFrom(at + 1, line), place: `Line ${at + 1}` } : [],
      ),
  );
}

/** The items of a document that is a list of them, a line for each, or just one. */
export function itemsOf(document: unknown): JsonLines['lines'] {
  if (document instanceof JsonLines) return document.lines;
  return [document].flat().map((value, index) => ({ value, place: `[${index}]` }));
}

/** The value at a path of keys, if there is one. */
export const dig = (value: unknown, ...path: string[]): unknown =>
  path.reduce((at, key) => (isRecord(at) ? at[key] : undefined), value);
