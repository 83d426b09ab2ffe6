import { createHash } from 'node:crypto';
import type { CompiledSource } from '#functions/engines/solidity/compile/compilation.ts';
import { withoutComments } from '#functions/engines/solidity/syntax/directives.ts';
import { spanOf } from '#functions/engines/solidity/syntax/nodes.ts';
import type { Location } from '#shared/domain/sources/location.ts';

type Text = Pick<CompiledSource, 'content'>;

const NEWLINE = 0x0a;
const indexes = new WeakMap<Text, { bytes: Buffer; lineStarts: number[] }>();

function indexOf(source: Text) {
  let index = indexes.get(source);
  if (!index) {
    const bytes = Buffer.from(source.content);
    const lineStarts = [0];
    for (let at = bytes.indexOf(NEWLINE); at >= 0; at = bytes.indexOf(NEWLINE, at + 1))
      lineStarts.push(at + 1);
    index = { bytes, lineStarts };
    indexes.set(source, index);
  }
  return index;
}

function positionAt(source: Text, offset: number): Location['start'] {
  const { bytes, lineStarts } = indexOf(source);
  let [low, high] = [0, lineStarts.length - 1];
  while (low < high) {
    const middle = Math.ceil((low + high) / 2);
    if ((lineStarts[middle] ?? 0) <= offset) low = middle;
    else high = middle - 1;
  }
  return { line: low + 1, column: bytes.toString('utf8', lineStarts[low], offset).length + 1 };
}

/** The code at a `src`. */
export function codeAt(source: Text, src: string): string {
  const { start, end } = spanOf(src);
  return indexOf(source).bytes.toString('utf8', start, end);
}

/** Where a `src` is in the client's file. Columns count characters from 1, and the end's is just past the code. */
export function locate(path: string, source: Text, src: string): Location {
  const { start } = spanOf(src);
  // Old compilers let a node run on over the space after it.
  const end = start + Buffer.byteLength(codeAt(source, src).trimEnd());
  return { file: path, start: positionAt(source, start), end: positionAt(source, end) };
}

/** What a finding's identity rests on. Lines are no part of it, so it survives edits elsewhere in the file. */
export interface Hit {
  rule: string;
  path: string;
  /** The enclosing function, such as `Vault.withdraw(uint256)`, or else the contract, or empty. */
  scope: string;
  /** The code at fault. Its comments and spacing don't count. */
  code: string;
}

/** `ordinal` tells identical hits apart, and counts from 0. */
export function fingerprintOf({ rule, path, scope, code }: Hit, ordinal = 0): string {
  const identity = [rule, path, scope, withoutComments(code).replace(/\s+/g, ''), ordinal];
  return createHash('sha256').update(JSON.stringify(identity)).digest('hex').slice(0, 32);
}

/** Gives a function that fingerprints one run's hits. Call it in source order: it numbers identical ones. */
export function fingerprints(): (hit: Hit) => string {
  const seen = new Map<string, number>();
  return (hit) => {
    const first = fingerprintOf(hit);
    const ordinal = seen.get(first) ?? 0;
    seen.set(first, ordinal + 1);
    return fingerprintOf(hit, ordinal);
  };
}
