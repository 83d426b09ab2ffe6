import type { Code } from '#functions/checks/solidity/artifact.ts';

export interface MappedInstruction {
  op: number;
  /** What it pushes, in hex. */
  data: string;
  /** The bytes of the code that it is from, and that source's id. */
  start: number;
  length: number;
  source: number;
}

const [PUSH1, PUSH32] = [0x60, 0x7f];

/** Code's instructions, as far as its source map goes: data and metadata follow. */
export function* mappedInstructions({ hex, sourceMap }: Code): Generator<MappedInstruction> {
  let [start, length, source, at] = [0, 0, -1, 0];
  for (const entry of sourceMap ? sourceMap.split(';') : []) {
    // An entry leaves out what is the same as in the one before.
    const [s, l, f] = entry.split(':');
    [start, length, source] = [s ? Number(s) : start, l ? Number(l) : length, f ? Number(f) : source];
    const op = Number.parseInt(hex.slice(at, at + 2), 16);
    const end = at + 2 + (op >= PUSH1 && op <= PUSH32 ? 2 * (op - PUSH1 + 1) : 0);
    yield { op, data: hex.slice(at + 2, end), start, length, source };
    at = end;
  }
}
