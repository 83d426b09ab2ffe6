import type { Code } from '#functions/engines/solidity/compile/artifact.ts';

export interface MappedInstruction {
  /** Its offset in the code. */
  pc: number;
  op: number;
  /** What it pushes, in hex. */
  data: string;
  /** The bytes of the code that it is from, and that source's id. */
  start: number;
  length: number;
  source: number;
}

const [JUMPDEST, PUSH1, PUSH32] = [0x5b, 0x60, 0x7f];
/** STOP, JUMP, RETURN, REVERT, INVALID and SELFDESTRUCT. */
const ENDS = new Set([0x00, 0x56, 0xf3, 0xfd, 0xfe, 0xff]);

/** Code's instructions, as far as its source map goes: data and metadata follow. */
function* mappedInstructions({ hex, sourceMap }: Code): Generator<MappedInstruction> {
  let [start, length, source, at] = [0, 0, -1, 0];
  for (const entry of sourceMap ? sourceMap.split(';') : []) {
    // An entry leaves out what is the same as in the one before.
    const [s, l, f] = entry.split(':');
    [start, length, source] = [s ? Number(s) : start, l ? Number(l) : length, f ? Number(f) : source];
    const op = Number.parseInt(hex.slice(at, at + 2), 16);
    const end = at + 2 + (op >= PUSH1 && op <= PUSH32 ? 2 * (op - PUSH1 + 1) : 0);
    yield { pc: at / 2, op, data: hex.slice(at + 2, end), start, length, source };
    at = end;
  }
}

/** Those that can be reached. Some compilers leave in the functions that only the constructor calls. */
export function liveInstructions(code: Code): MappedInstruction[] {
  const all = [...mappedInstructions(code)];
  const targets = new Map(all.flatMap(({ op, pc }, index) => (op === JUMPDEST ? [[pc, index]] : [])));
  const live = new Set<number>(all.length > 0 ? [0] : []);
  for (const index of live) {
    const { op = 0, data = '' } = all[index] ?? {};
    if (!ENDS.has(op)) live.add(index + 1);
    // Every jump's target is pushed somewhere.
    const target = data.length <= 8 && targets.get(Number.parseInt(data, 16));
    if (target) live.add(target);
  }
  return all.filter((_, index) => live.has(index));
}
