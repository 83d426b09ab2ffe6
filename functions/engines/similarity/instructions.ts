import type { CompiledFunction } from '#shared/domain/similarity/similarity.ts';
import type { LineRange } from '#shared/domain/sources/reading.ts';
import { hashText, keyOf, mix } from './hash.ts';
import { type Print, shinglesOf } from './minhash.ts';

// A normalised instruction is an opcode, or above 0xff a mark for a guard, an operator or a number.

/** A `require`, a `revert` or a modifier. */
export const GUARD = 0x100;

export const markOf = (text: string) => (hashText(text) >>> 2) | 0x200;

const [POP, JUMPDEST, PUSH0, DUP1, SWAP1, LOG0] = [0x50, 0x5b, 0x5f, 0x80, 0x90, 0xa0];
const [SSTORE, CALL] = [0x55, 0xf1];

/** Addresses of jumps, storage slots and places on the stack all shift with unrelated edits, so they don't count. */
export function plainOp(op: number): number[] {
  if (op === POP || op === JUMPDEST || (op >= SWAP1 && op < LOG0)) return [];
  if (op >= PUSH0 && op < SWAP1) return [op < DUP1 ? PUSH0 : DUP1];
  return [op];
}

/** BALANCE, ORIGIN, CALLER, the block's values, storage, and calls of every kind. */
const EFFECTS = new Set([
  0x31, 0x32, 0x33, 0x40, 0x41, 0x42, 0x43, 0x44, 0x47, 0x54, 0x55, 0x5c, 0x5d, 0xf0, 0xf1, 0xf2, 0xf4, 0xf5,
  0xfa, 0xff,
]);

export const isEffect = (op: number) => EFFECTS.has(op);

const SHINGLE = 5;

/** Shorter functions, such as getters, are the same everywhere. */
export const MIN_OPS = 30;

export function printOfOps({ ops }: Pick<CompiledFunction, 'ops'>): Print {
  const grams = ops.slice(SHINGLE - 1).map((_, at) => ops.slice(at, at + SHINGLE).reduce(mix, SHINGLE));
  return { key: keyOf(ops), shingles: shinglesOf(grams) };
}

/** What a function does, without how a compiler goes about it: its guards, operators, numbers and effects. */
const essenceOf = (ops: number[]) => ops.filter((op) => op > 0xff || isEffect(op));

const guardsIn = ({ ops }: CompiledFunction) => ops.filter((op) => op === GUARD).length;

const storesAfterCall = ({ ops }: CompiledFunction) =>
  ops.slice(ops.indexOf(CALL)).filter((op) => op === SSTORE).length;

function holdsInOrder(whole: number[], part: number[]): boolean {
  let at = 0;
  for (const op of whole) if (op === part[at]) at++;
  return at >= part.length;
}

/**
 * Whether a function that resembles a hacked one has its flaw too, and not a fix. `ranges` are the lines at
 * fault. They must do the same, step for step. Where the whole function is at fault, more may be done in
 * between, but nothing more may be checked. A further check elsewhere makes the answer `guarded`.
 */
export function flawIn(candidate: CompiledFunction, hacked: CompiledFunction, ranges: readonly LineRange[]) {
  const isAtFault = (line = 0) =>
    ranges.some(({ start, end }) => start <= hacked.start + line && hacked.start + line <= end);
  const atFault = ranges.map((range) =>
    essenceOf(
      hacked.ops.filter((_, at) => {
        const line = hacked.start + (hacked.lines[at] ?? 0);
        return range.start <= line && line <= range.end;
      }),
    ),
  );
  const isGuarded = guardsIn(candidate) > guardsIn(hacked);
  const essence = essenceOf(candidate.ops);
  if (isAtFault(0) || atFault.flat().length === 0)
    return !isGuarded && holdsInOrder(essence, essenceOf(hacked.ops)) ? 'same' : undefined;

  const text = (ops: number[]) => `,${ops.join()},`;
  if (atFault.some((steps) => steps.length > 0 && !text(essence).includes(text(steps)))) return undefined;
  // Reentrancy is fixed by moving other lines, which leaves the call at fault as it was.
  if (atFault.flat().includes(CALL) && storesAfterCall(candidate) < storesAfterCall(hacked)) return undefined;
  return isGuarded ? 'guarded' : 'same';
}
