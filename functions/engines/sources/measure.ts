import { createHash } from 'node:crypto';
import type { SourceFile } from '#shared/domain/sources/snapshot.ts';
import { languageOf } from './languages.ts';
import { countLines } from './line-count.ts';
import { decoderFor, decodeText, isBinary } from './text.ts';

/** A larger file is never held whole, and gets no code lines. It keeps its language, or padding would take it out of scope. */
export const MAX_CODE_BYTES = 16 * 1024 * 1024;

const linesOf = ({ code, comment, blank }: ReturnType<typeof countLines>) => code + comment + blank;

/** Counts the lines of a text that comes in pieces. */
function lineCounter(start: Buffer) {
  const decoder = decoderFor(start);
  let lines = 0;
  let last = '';
  return (chunk: Buffer) => {
    // The previous piece's last character brings along its line, which was counted already.
    const text = last + decoder.write(chunk);
    lines += linesOf(countLines(text, undefined)) - last.length;
    last = text.slice(-1);
    return lines;
  };
}

/** Describes one file from its bytes as they pass. */
export class Measure {
  private readonly hash = createHash('sha256');
  private size = 0;
  private held: Buffer[] = [];
  private large?: { lines: number; count?: (chunk: Buffer) => number };

  constructor(private readonly path: string) {}

  add(chunk: Buffer): void {
    this.hash.update(chunk);
    this.size += chunk.length;
    this.held.push(chunk);
    if (this.size <= MAX_CODE_BYTES) return;
    if (!this.large) {
      const start = Buffer.concat(this.held, 64 * 1024);
      this.large = { lines: 0, count: isBinary(start, this.path) ? undefined : lineCounter(start) };
    }
    for (const piece of this.held.splice(0)) this.large.lines = this.large.count?.(piece) ?? 0;
  }

  finish(): SourceFile {
    const { path, size, large, held } = this;
    const language = languageOf(path);
    const sha256 = this.hash.digest('hex');
    const file = { path, size, sha256, binary: false, lines: 0, loc: 0, ...(language && { language }) };
    if (large) return { ...file, binary: !large.count, lines: large.lines };
    const bytes = held.length === 1 && held[0] ? held[0] : Buffer.concat(held);
    if (isBinary(bytes, path)) return { ...file, binary: true };
    const counts = countLines(decodeText(bytes), language);
    return { ...file, lines: linesOf(counts), loc: language ? counts.code : 0 };
  }
}
